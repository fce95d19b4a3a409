package dev.assay.source.layout;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Tells a header from a first row of data. */
final class FirstRow {
  private static final int LEAST_DIGITS = 3;
  private static final int ROWS_COMPARED = 40;

  private FirstRow() {}

  static boolean isHeader(TableStart start, int index) {
    ColumnKinds kinds = start.kinds();
    LayoutRow row = start.rows().get(index);
    List<LayoutRow> below = start.rows().subList(index + 1, start.rows().size());
    if (below.isEmpty()) {
      return row.columns().anyMatch(column -> !row.kind(column).isValue()) && sureValues(row) == 0;
    }
    if ((index > 0 && start.rows().get(index - 1).isPivotCaption())
        || Units.numbersTheColumns(row, kinds)) {
      return true;
    }
    if (isOneOfManyHeadings(row, below, kinds)
        || (kinds.hasValues()
            && row.columns().allMatch(column -> row.kind(column) == CellKind.MISSING))) {
      return false;
    }
    int naming = kinds.naming(row);
    int fitting = kinds.fitting(row);
    if (naming + fitting == 0) {
      boolean merged = !row.raw.spans().isEmpty() && below.get(0).isMergedWith(row);
      return merged || (!isLikeRowsBelow(row, below) && !WordRows.isData(row, below));
    }
    if (start.isNames(row)
        || naming > fitting
        || isCrossTable(row, below, kinds)
        || namesCategories(row, below, kinds)) {
      return true;
    }
    // One word over pure values is a name, unless dates and amounts stand beside it.
    boolean loneWordCounts = naming > 1 || sureValues(row) < 2;
    return row.columns()
        .filter(column -> row.kind(column) == CellKind.TEXT && kinds.holdsOnlyValues(column))
        .anyMatch(column -> loneWordCounts || column == kinds.firstColumn());
  }

  /** Whether it is a lone label, as several rows are that head sections of figures. */
  private static boolean isOneOfManyHeadings(
      LayoutRow row, List<LayoutRow> below, ColumnKinds kinds) {
    return row.filled() == 1
        && kinds.usualFill() > 1
        && kinds.hasValues()
        && !kinds.holdsValues(row.first())
        && below.stream().filter(each -> each.filled() == 1 && each.has(row.first())).count() > 2;
  }

  /** The values that no one would name a column by, as they might by a year or an age. */
  private static long sureValues(LayoutRow row) {
    return row.columns()
        .filter(column -> row.kind(column).isValue() && !row.cell(column).matches("\\d{1,4}"))
        .count();
  }

  /** Whether only the corner above the labels is empty. */
  private static boolean isCrossTable(LayoutRow row, List<LayoutRow> below, ColumnKinds kinds) {
    return !row.has(kinds.firstColumn())
        && row.filled() >= kinds.usualFill() - 1
        && row.isDistinct()
        && below.stream().allMatch(each -> each.has(kinds.firstColumn()))
        && row.columns()
            .allMatch(
                column ->
                    row.kind(column) != CellKind.NUMBER || row.cell(column).matches("\\d{1,4}"));
  }

  /** Whether its only values are years, and its words are over a few others that keep recurring. */
  private static boolean namesCategories(LayoutRow row, List<LayoutRow> below, ColumnKinds kinds) {
    int[] words = row.columns().filter(column -> !row.kind(column).isValue()).toArray();
    return row.columns()
            .filter(column -> row.kind(column).isValue())
            .allMatch(
                column ->
                    kinds.holdsNumbers(column) && row.cell(column).matches("(19|20)\\d\\d(\\.0)?"))
        && below.stream()
            .noneMatch(
                each ->
                    IntStream.of(words)
                        .anyMatch(column -> each.cell(column).equals(row.cell(column))))
        && IntStream.of(words)
                .filter(
                    column ->
                        below.stream().allMatch(each -> each.has(column))
                            && below.stream().map(each -> each.cell(column)).distinct().count() * 8
                                < below.size())
                .count()
            > 1;
  }

  /** Whether it has codes of the same shape as those below, or words that come again there. */
  private static boolean isLikeRowsBelow(LayoutRow row, List<LayoutRow> all) {
    List<LayoutRow> below =
        all.stream()
            .filter(each -> !each.raw.cells().equals(row.raw.cells()))
            .limit(ROWS_COMPARED)
            .toList();
    int alike = 0;
    int recurring = 0;
    for (int column : row.columns().toArray()) {
      String cell = row.cell(column);
      List<String> cells =
          below.stream().map(each -> each.cell(column)).filter(each -> !each.isEmpty()).toList();
      recurring += Collections.frequency(cells, cell) > 1 ? 1 : 0;
      if (cells.size() > 1
          && isCode(cells.get(0))
          && cells.stream().map(FirstRow::shape).distinct().count() == 1) {
        if (!shape(cell).equals(shape(cells.get(0)))) {
          return false;
        }
        alike++;
      }
    }
    return alike > 0 || (recurring > 0 && recurring * 3L >= row.columns().count());
  }

  private static boolean isCode(String cell) {
    return cell.chars().filter(Character::isDigit).count() >= LEAST_DIGITS;
  }

  private static String shape(String cell) {
    StringBuilder shape = new StringBuilder();
    cell.chars()
        .forEach(
            c -> shape.append(Character.isDigit(c) ? '9' : Character.isLetter(c) ? 'a' : (char) c));
    return shape.toString();
  }
}
