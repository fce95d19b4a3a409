package dev.assay.source.layout;

import java.util.List;

/** Tells a thin empty row inside a header from the gap below a title. */
final class HeaderGaps {
  private HeaderGaps() {}

  /** Whether a row and the names below it are one header, though a gap parts them. */
  static boolean isInside(LayoutRow row, List<LayoutRow> levels, List<LayoutRow> below) {
    if (row.isLabelled()) {
      return false;
    }
    if (LevelsAbove.tellsApart(row, levels) || levels.get(0).isMergedWith(row)) {
      return true;
    }
    LayoutRow names = levels.get(levels.size() - 1);
    int labels =
        below.stream().limit(HeaderFinder.MOST_LEVELS).mapToInt(LayoutRow::first).min().orElse(0);
    return levels.get(0).blanksAbove <= (names.first() > labels ? 2 : 1)
        && (namesGroups(row, names, labels, below.get(0))
            || (levels.size() == 1 && complements(row, names, below.get(0))));
  }

  /** {@code labels} is the column in which the rows of data start. */
  private static boolean namesGroups(LayoutRow row, LayoutRow names, int labels, LayoutRow data) {
    // Above names that are whole without them, details are likelier than groups.
    boolean whole = names.isComplete() && names.first() <= labels && !headsWideGroups(row, data);
    boolean overFigures =
        row.startsAfter(labels)
            || (row.filled() > 2 && (!names.isDistinct() || names.first() > labels));
    return row.hasDifferentTexts()
        && !row.hasAmounts()
        && (LevelsAbove.mergedGroups(row, names) > 1
            || (overFigures && !whole && !Captions.hasDetails(row)));
  }

  /** Whether each of its cells stands over a number, and has room for several. */
  private static boolean headsWideGroups(LayoutRow row, LayoutRow data) {
    return row.columns()
        .allMatch(
            column ->
                data.kind(column) == CellKind.NUMBER
                    && !row.has(column + 1)
                    && !row.has(column + 2));
  }

  /**
   * Whether a row and the names below a thin empty one each name values that the other does not.
   */
  static boolean complements(LayoutRow row, LayoutRow names, LayoutRow data) {
    return names.blanksAbove == 1
        && !row.isLabelled()
        && !row.hasValues()
        && !names.hasValues()
        && namedOnlyBy(row, names, data) > 1
        && namedOnlyBy(names, row, data) > 1;
  }

  private static long namedOnlyBy(LayoutRow row, LayoutRow other, LayoutRow data) {
    return row.columns()
        .filter(
            column -> column > data.first() && data.kind(column).isValue() && !other.has(column))
        .count();
  }
}
