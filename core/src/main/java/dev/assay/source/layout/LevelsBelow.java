package dev.assay.source.layout;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds the rows below a header's main one that belong to it. */
final class LevelsBelow {
  private final TableStart start;
  private final List<LayoutRow> rows;
  private final ColumnKinds kinds;

  LevelsBelow(TableStart start) {
    this.start = start;
    rows = start.rows();
    kinds = start.kinds();
  }

  /** The row after the last that holds names. */
  int bottom(int top, int main) {
    int bottom = main + 1;
    while (bottom < rows.size() - 1
        && bottom - top < HeaderFinder.MOST_LEVELS
        && continues(rows.subList(top, bottom), bottom)) {
      bottom++;
    }
    return bottom;
  }

  /** Whether the row below some names holds more of them. */
  private boolean continues(List<LayoutRow> above, int index) {
    LayoutRow row = rows.get(index);
    LayoutRow last = rows.get(index - 1);
    IntPredicate unnamed = column -> above.stream().noneMatch(level -> level.has(column));
    if (row.isMergedWith(last)
        && kinds.naming(row) >= kinds.fitting(row)
        && !Units.isRow(row, kinds)) {
      return true;
    }
    if (row.raw.flaw() != null || row.raw.cells().equals(last.raw.cells())) {
      return false;
    }
    if (row.followsBlank()) {
      return row.blanksAbove == 1
          && (hasOnlyNames(row) || (above.size() > 1 && hasManyNames(row, index)))
          && !Units.isRow(row, kinds);
    }
    // Saved as text, a name that was merged over two rows may stand in both.
    if (row.filled() < last.filled()
        && kinds.isNames(row)
        && row.columns().allMatch(i -> row.cell(i).equals(last.cell(i)))) {
      return true;
    }
    if (!kinds.hasValues()) {
      return !last.raw.spans().isEmpty() && row.columns().anyMatch(unnamed);
    }
    if (row.columns()
        .allMatch(
            column ->
                column <= kinds.firstColumn()
                    || (unnamed.test(column) && !kinds.holdsValues(column)))) {
      return (above.size() > 1 && namesTheIndex(row, rows.get(index + 1), unnamed))
          || headsTheLabels(above, index);
    }
    if (!start.isNames(row)) {
      return false;
    }
    // Under an empty corner, a number is a row's index, even if the rest happen to count upwards.
    IntPredicate mayName = column -> column > kinds.firstColumn() || kinds.isNames(row);
    return row.columns().filter(kinds::holdsValues).anyMatch(unnamed.and(mayName))
        || (hasOnlyNames(row) && !Units.isRow(row, kinds))
        || addsToFullNames(row, last, index);
  }

  /** Whether it has no label, and words over several columns of values. */
  private boolean hasOnlyNames(LayoutRow row) {
    return row.first() > kinds.firstColumn()
        && kinds.isUsuallyFilled(kinds.firstColumn())
        && kinds.isNames(row)
        && kinds.naming(row) > 1;
  }

  /** Below several levels, pandas writes a row that names just the columns of labels. */
  private boolean namesTheIndex(LayoutRow row, LayoutRow next, IntPredicate unnamed) {
    return start.delimited()
        && !start.hasOtherWidth(row)
        && start.isData(next)
        && !row.hasValues()
        && (row.columns().allMatch(unnamed) || (kinds.isNames(row) && !row.label().contains(" ")));
  }

  /**
   * Whether a label alone says what the rows are, below the periods of a titled table. A section's
   * heading would not be the only one.
   */
  private boolean headsTheLabels(List<LayoutRow> above, int index) {
    LayoutRow row = rows.get(index);
    LayoutRow last = above.get(above.size() - 1);
    boolean titled = above.get(0) != rows.get(0) || above.get(0).followsBlank();
    boolean crossed =
        above.stream().noneMatch(level -> level.has(row.first()))
            || last.listsYears()
            || last.label().equals(row.label());
    List<LayoutRow> below = rows.subList(index + 1, rows.size());
    // Eurostat marks the row so.
    return row.label().matches(".* \\((Labels|Codes)\\)")
        || (titled
            && crossed
            && !row.hasValues()
            && TableNotes.words(row) <= 3
            && start.isData(below.get(0))
            && IntStream.range(1, below.size())
                .noneMatch(
                    i -> isOtherHeading(below.get(i - 1), row) && start.isData(below.get(i))));
  }

  private boolean isOtherHeading(LayoutRow row, LayoutRow first) {
    return kinds.fitting(row) == 0
        && !kinds.resemblesData(row)
        && !row.label().equals(first.label());
  }

  /** Where every value has a name already, a row of words may be bad data, so it takes more. */
  private boolean addsToFullNames(LayoutRow row, LayoutRow last, int index) {
    if (!row.columns().filter(kinds::holdsValues).allMatch(column -> kinds.names(row, column))) {
      return false;
    }
    boolean differ = start.differentNames(row) > 1;
    if (!last.isDistinct() && differ) {
      return true;
    }
    int first = kinds.firstColumn();
    boolean noLabelOfItsOwn =
        kinds.isUsuallyFilled(first)
            && (!row.has(first) || row.cell(first).equals(last.cell(first)));

    boolean namesKey =
        differ
            && kinds.holdsOnlyFigures(first)
            && kinds.names(row, first)
            && kinds.isWellKnown()
            && kinds.naming(row) * 2L > kinds.valueColumns().count();
    return (noLabelOfItsOwn
            || hasManyNames(row, index)
            || namesKey
            || (!differ && isSetOff(row, index)))
        && !Units.isRow(row, kinds);
  }

  /** Whether it has different words over several columns that otherwise hold nothing but values. */
  private boolean hasManyNames(LayoutRow row, int index) {
    return kinds.isNames(row)
        && start.differentNames(row) > 1
        && row.columns().filter(kinds::holdsOnlyValues).count() > 2
        && rows.size() - index > 2;
  }

  /** Whether a row names several columns of values, and a blank row parts it from unspaced data. */
  private boolean isSetOff(LayoutRow row, int index) {
    return kinds.naming(row) > 1
        && rows.get(index + 1).followsBlank()
        && rows.stream().skip(index + 2L).limit(2).anyMatch(next -> !next.followsBlank());
  }
}
