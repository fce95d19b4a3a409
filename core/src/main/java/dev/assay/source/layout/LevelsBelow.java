package dev.assay.source.layout;

import java.util.List;
import java.util.function.IntPredicate;

/** Finds the rows below a header's main one that belong to it. */
final class LevelsBelow {
  private static final int MANY_COLUMNS = 8;

  private final TableStart start;
  private final List<LayoutRow> rows;
  private final ColumnKinds kinds;
  private final LabelHeadings labels;

  LevelsBelow(TableStart start) {
    this.start = start;
    rows = start.rows();
    kinds = start.kinds();
    labels = new LabelHeadings(start);
  }

  /** The row after the last that holds names. */
  int bottom(int top, int main) {
    int bottom = aboveColumnNumbers(main);
    while (bottom < rows.size() - 1
        && bottom - top < HeaderFinder.MOST_LEVELS
        && continues(rows.subList(top, bottom), bottom)) {
      bottom++;
    }
    return bottom;
  }

  /** A row that counts the columns closes a header, so all words above it are names. */
  private int aboveColumnNumbers(int main) {
    for (int i = main + 1; i < Math.min(rows.size() - 1, main + HeaderFinder.MOST_LEVELS); i++) {
      if (Units.numbersTheColumns(rows.get(i), kinds)) {
        return i;
      }
      if (kinds.fitting(rows.get(i)) > kinds.naming(rows.get(i))) {
        break;
      }
    }
    return main + 1;
  }

  /** Whether the row below some names holds more of them. */
  private boolean continues(List<LayoutRow> above, int index) {
    LayoutRow row = rows.get(index);
    LayoutRow last = rows.get(index - 1);
    IntPredicate unnamed = column -> above.stream().noneMatch(level -> level.has(column));
    if (kinds.missing(row) > kinds.naming(row) + 1) {
      return false;
    }
    if (Units.numbersTheColumns(row, kinds)) {
      return !row.followsBlank() && namesFollow(index + 1);
    }
    boolean units = Units.isRow(row, kinds);
    if (row.isMergedWith(kinds.hasValues() ? last : above.get(0))
        && kinds.naming(row) >= kinds.fitting(row)
        && !units) {
      return true;
    }
    if (row.raw.flaw() != null || row.raw.cells().equals(last.raw.cells())) {
      return false;
    }
    if (row.followsBlank()) {
      return row.blanksAbove == 1
          && !units
          && (hasOnlyNames(row) || (above.size() > 1 && hasManyNames(row, index)));
    }
    return repeatsMergedNames(row, last)
        || hasCodesOfNames(row, rows.get(index + 1))
        || (!units && (completes(row, above, unnamed) || labels.namesEmptyColumn(row, unnamed)))
        || (above.size() > 1 && statesFact(row))
        || addsNames(above, index, unnamed);
  }

  /** Numbers with no label are codes, if a row of names for many columns is still to come. */
  private boolean hasCodesOfNames(LayoutRow row, LayoutRow next) {
    return kinds.lacksLabel(row)
        && row.filled() >= MANY_COLUMNS
        && !next.followsBlank()
        && hasOnlyNames(next)
        && start.differentNames(next) >= MANY_COLUMNS;
  }

  private boolean namesFollow(int index) {
    LayoutRow row = rows.get(index);
    return row.blanksAbove < 2 && hasManyNames(row, index) && !Units.isRow(row, kinds);
  }

  /** Saved as text, a name that was merged over two rows may stand in both. */
  private boolean repeatsMergedNames(LayoutRow row, LayoutRow last) {
    return row.filled() < last.filled()
        && kinds.isNames(row)
        && row.columns().allMatch(i -> row.cell(i).equals(last.cell(i)));
  }

  /** Whether the row just below some names has words where those lack them, or over the values. */
  private boolean addsNames(List<LayoutRow> above, int index, IntPredicate unnamed) {
    LayoutRow row = rows.get(index);
    LayoutRow last = rows.get(index - 1);
    if (!kinds.hasValues()) {
      return last.filled() > 1
          && !last.raw.spans().isEmpty()
          && row.columns().anyMatch(unnamed)
          && !rows.get(index + 1).isMergedWith(row);
    }
    if (row.columns()
        .allMatch(
            column ->
                column <= kinds.firstColumn()
                    || (unnamed.test(column) && !kinds.holdsValues(column)))) {
      return labels.isOne(above, index, unnamed);
    }
    if (!start.isNames(row)) {
      return false;
    }
    // Under an empty corner, a number is a row's index, even if the rest happen to count upwards.
    IntPredicate mayName = column -> column > kinds.firstColumn() || kinds.isNames(row);
    return row.columns().filter(kinds::holdsValues).anyMatch(unnamed.and(mayName))
        || (hasOnlyNames(row) && !Units.isRow(row, kinds))
        || addsToFullNames(row, above, index);
  }

  /** Whether it gives a code or the like for each series, under a label in the place of a date. */
  private boolean statesFact(LayoutRow row) {
    int first = kinds.firstColumn();
    return kinds.holdsOnlyMoments(first)
        && row.filled() > 1
        && row.kind(first) == CellKind.TEXT
        && TotalLabel.of(row) == TotalLabel.NONE
        && !row.hasDigit(row.first())
        && row.filled() >= kinds.usualFill();
  }

  /** Whether names that have gaps or repeats get words from a row that is plainly no data. */
  private boolean completes(LayoutRow row, List<LayoutRow> above, IntPredicate unnamed) {
    boolean fillsGaps = row.columns().filter(unnamed).count() > 1;
    boolean repeats = above.stream().noneMatch(LayoutRow::isDistinct);
    int naming = kinds.naming(row);
    int fitting = kinds.fitting(row);
    if (fitting > 0) {
      // Some names are numbers, as percentiles and ages are.
      return (fillsGaps || repeats)
          && (naming > fitting * MANY_COLUMNS || wordsOverValues(row) > 1);
    }
    boolean withoutLabel = kinds.lacksLabel(row) && (fillsGaps || repeats);
    boolean onlyInGaps =
        (kinds.hasValues()
                ? above.get(0).listsYears()
                    && row.isDistinct()
                    && row.filled() == above.get(0).first()
                : above.size() > 1)
            && fillsGaps
            && row.columns().allMatch(unnamed);
    boolean furtherLevel =
        above.size() > 1 && start.differentNames(row) > 1 && namesMostValues(row);
    return (!row.hasValues() && (withoutLabel || onlyInGaps))
        || (naming > 0 && (fillsGaps || furtherLevel));
  }

  /** Whether it has no label, and words over several columns of values. */
  private boolean hasOnlyNames(LayoutRow row) {
    return kinds.lacksLabel(row) && kinds.isNames(row) && kinds.naming(row) > 1;
  }

  private long wordsOverValues(LayoutRow row) {
    return row.columns()
        .filter(column -> kinds.holdsNumbers(column) && row.kind(column) == CellKind.TEXT)
        .mapToObj(row::cell)
        .filter(cell -> cell.length() > 2)
        .distinct()
        .count();
  }

  private boolean namesMostValues(LayoutRow row) {
    return kinds.naming(row) * 2L > kinds.valueColumns().count();
  }

  /** Where every value has a name already, a row of words may be bad data, so it takes more. */
  private boolean addsToFullNames(LayoutRow row, List<LayoutRow> above, int index) {
    LayoutRow last = above.get(above.size() - 1);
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
            && row.kind(first) == CellKind.TEXT
            && kinds.isWellKnown()
            && namesMostValues(row);
    // In a published table, a row may give one measure or frequency to all columns.
    boolean oneForAll =
        (above.size() > 1 || start.isTitled(above.get(0)))
            && row.columns().filter(kinds::holdsOnlyValues).count() >= MANY_COLUMNS
            && row.filled() >= last.filled();
    return (noLabelOfItsOwn
            || oneForAll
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
