package dev.assay.source.layout;

import dev.assay.source.ReadOptions;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds which of a table's first rows are titles, names and units. */
final class HeaderFinder {
  private static final int MOST_LEVELS = 5;
  private static final int LONGEST_PREAMBLE = 40;

  /**
   * Places among the rows.
   *
   * @param top the first row of names; titles are above it
   * @param bottom the row after the last row of names
   * @param data the first row of data; units are above it
   */
  record Header(int top, int bottom, int data) {
    static Header none(int data) {
      return new Header(data, data, data);
    }
  }

  private final List<LayoutRow> rows;
  private final ColumnKinds kinds;
  private final int usualWidth;
  private final boolean delimited;

  HeaderFinder(List<LayoutRow> rows, ColumnKinds kinds, Grid.Medium medium) {
    this.rows = rows;
    this.kinds = kinds;
    usualWidth =
        LayoutRow.usual(
            rows.stream().filter(row -> row.filled() > 1).toList(), row -> row.raw.width());
    delimited = medium == Grid.Medium.DELIMITED;
  }

  Header find(ReadOptions options) {
    boolean placed = options.skip().isPresent();
    Optional<Header> described =
        options.header().orElse(true)
                && options.headerRows().isEmpty()
                && !(placed && options.header().isPresent())
            ? described()
            : Optional.empty();
    if (described.isPresent()) {
      return described.get();
    }
    int main = placed ? 0 : mainRow();
    if (!options.header().orElseGet(() -> options.headerRows().isPresent() || isHeader(main))) {
      return Header.none(main);
    }
    int top = placed ? 0 : top(main);
    if (options.headerRows().isPresent() || (placed && options.header().isPresent())) {
      int levels = options.headerRows().orElse(1);
      int first = Math.max(top, main - levels + 1);
      int bottom = Math.min(rows.size(), first + levels);
      return new Header(first, bottom, bottom);
    }
    int bottom = main + 1;
    while (bottom < rows.size() - 1 && bottom - top < MOST_LEVELS && continues(top, bottom)) {
      bottom++;
    }
    boolean units = bottom < rows.size() - 1 && Units.isRow(rows.get(bottom), kinds);
    return new Header(top, bottom, units ? bottom + 1 : bottom);
  }

  /**
   * A first row of names with a block of facts about each column below it, such as "Unit" and
   * "Series start", as statistics offices publish series. Their labels stand where the dates are.
   */
  private Optional<Header> described() {
    int labels = kinds.firstColumn();
    if (!kinds.holdsOnlyFigures(labels)
        || rows.get(0).filled() < Math.max(2, kinds.usualFill() - 1)
        || kinds.fitting(rows.get(0)) > 0) {
      return Optional.empty();
    }
    List<LayoutRow> facts =
        rows.stream()
            .skip(1)
            .takeWhile(row -> row.kind(labels) == CellKind.TEXT && !row.followsBlank())
            .toList();
    boolean block =
        facts.size() > 3
            && facts.size() < rows.size() - 2
            && facts.stream().map(LayoutRow::label).distinct().count() == facts.size()
            && facts.stream().filter(row -> kinds.fitting(row) == 0).count() * 2 > facts.size()
            && facts.stream()
                        .filter(row -> row.filled() == rows.get(facts.size() + 1).filled())
                        .count()
                    * 2
                > facts.size()
            && facts.get(facts.size() - 1).filled() <= rows.get(0).filled() + 1;
    return block ? Optional.of(new Header(0, 1, facts.size() + 1)) : Optional.empty();
  }

  /** The row that names most columns, or else the first row of data. */
  private int mainRow() {
    if (kinds.usualFill() < 2) {
      return belowTitleOfOneColumn();
    }
    int first = 0;
    while (first < rows.size() - 1 && isTitle(first)) {
      first++;
    }
    int main = first;
    for (int i = first + 1; i < Math.min(rows.size() - 1, first + LONGEST_PREAMBLE); i++) {
      LayoutRow above = rows.get(i - 1);
      boolean dataBegan = isData(above) && (i - 1 > main ? isHeader(main) : false);
      if (dataBegan
          || (isData(above) && above.filled() >= kinds.usualFill() && !isOtherWidth(above))) {
        break;
      }
      main = outranks(rows.get(i), rows.get(main)) ? i : main;
    }
    return main;
  }

  private int belowTitleOfOneColumn() {
    List<Integer> gaps =
        IntStream.range(1, rows.size() - 1)
            .filter(i -> rows.get(i).followsBlank())
            .boxed()
            .toList();
    boolean titled =
        gaps.size() == 1
            && gaps.get(0) <= 3
            && rows.get(0).label().contains(" ")
            && kinds.isNames(rows.get(gaps.get(0)));
    return titled ? gaps.get(0) : 0;
  }

  private boolean isTitle(int index) {
    LayoutRow row = rows.get(index);
    LayoutRow next = rows.get(index + 1);
    if (row.isLabelled() && row.filled() <= Math.max(2, kinds.usualFill() - 1)) {
      return true;
    }
    if (row.filled() == 1) {
      boolean ofTwoColumns = kinds.usualFill() == 2 && !isOtherWidth(row) && !next.followsBlank();
      return !(ofTwoColumns
              && next.filled() > 1
              && (isData(next) || row.first() > kinds.firstColumn()))
          && (kinds.fitting(row) == 0 || !isData(next));
    }
    boolean sparse = row.filled() * 2 <= kinds.usualFill();
    return !kinds.hasValues()
        && (isOtherWidth(row)
            ? sparse || (next.filled() == usualWidth && row.filled() < usualWidth - 1)
            : sparse && next.filled() > row.filled() && next.isDistinct());
  }

  /** Whether a row is a better header than one above it, which is then a title or names groups. */
  private boolean outranks(LayoutRow row, LayoutRow above) {
    if (!isNames(row) || row.filled() < 2 || row.isLabelled()) {
      return false;
    }
    if (isOtherWidth(above)
        && !isOtherWidth(row)
        && (above.hasValues() || row.filled() > above.filled() + 1)) {
      return true;
    }
    boolean unnamedIndex = row.filled() == above.filled() + 1 && !above.has(row.first());
    return row.filled() > above.filled()
        && (!unnamedIndex || kinds.naming(row) > 1)
        && !Units.isRow(row, kinds)
        && row.columns().filter(kinds::holdsValues).mapToObj(row::cell).distinct().count()
            >= Math.min(2, kinds.valueColumns().count());
  }

  private boolean isNames(LayoutRow row) {
    return kinds.isNames(row)
        || (kinds.isSeries(row) && !kinds.isSeries(rows.get(rows.size() - 1)));
  }

  private boolean isData(LayoutRow row) {
    return (kinds.fitting(row) > 0 || !kinds.hasValues())
        && kinds.resemblesData(row)
        && !isNames(row);
  }

  private boolean isOtherWidth(LayoutRow row) {
    return delimited && row.raw.width() != usualWidth;
  }

  private boolean isHeader(int index) {
    LayoutRow row = rows.get(index);
    List<LayoutRow> below = rows.subList(index + 1, rows.size());
    if (below.isEmpty()) {
      return row.columns().anyMatch(column -> !row.kind(column).isValue())
          && row.columns()
              .allMatch(column -> !row.kind(column).isValue() || isShortNumber(row, column));
    }
    int naming = kinds.naming(row);
    int fitting = kinds.fitting(row);
    if (naming + fitting == 0) {
      return !DataLikeness.isLikeRowsBelow(row, below);
    }
    if (isNames(row)
        || naming > fitting
        || (!row.has(kinds.firstColumn()) && isCrossTable(row, below))) {
      return true;
    }
    // One word over pure values is a name, unless dates and amounts stand beside it.
    long sure =
        row.columns()
            .filter(column -> kinds.fits(row, column) && !isShortNumber(row, column))
            .count();
    return row.columns()
        .anyMatch(
            column ->
                kinds.names(row, column)
                    && row.kind(column) == CellKind.TEXT
                    && kinds.holdsOnlyValues(column)
                    && (sure < 2 || naming > 1 || column == kinds.firstColumn()));
  }

  private static boolean isShortNumber(LayoutRow row, int column) {
    return row.kind(column) == CellKind.NUMBER && row.cell(column).matches("\\d{1,4}");
  }

  /** Whether only the corner above the labels is empty. */
  private boolean isCrossTable(LayoutRow row, List<LayoutRow> below) {
    return row.filled() >= kinds.usualFill() - 1
        && row.isDistinct()
        && below.stream().allMatch(each -> each.has(kinds.firstColumn()))
        && row.columns()
            .allMatch(column -> row.kind(column) != CellKind.NUMBER || isShortNumber(row, column));
  }

  /** The highest of the rows that name groups of columns above the main row. */
  private int top(int main) {
    int top = main;
    while (top > 0
        && main - top < 2
        && !rows.get(top).followsBlank()
        && namesGroups(rows.get(top - 1), rows.get(main))) {
      top--;
    }
    return top;
  }

  private boolean namesGroups(LayoutRow row, LayoutRow main) {
    if (row.extent() > main.extent()
        || row.columns()
            .anyMatch(
                column -> row.cell(column).endsWith(":") || row.cell(column).contains(": "))) {
      return false;
    }
    boolean merged =
        row.raw.spans().stream()
            .anyMatch(span -> span.first() > main.first() && row.has(span.first()));
    if (row.filled() == 1) {
      return row.first() > main.first() && (merged || !main.isDistinct());
    }
    boolean pair =
        row.filled() == 2 && row.first() <= main.first() && row.extent() == row.first() + 2;
    boolean gapped = row.filled() < row.extent() - main.first() || !isOtherWidth(row);
    return merged
        || (gapped
            && (!pair
                || !main.isDistinct()
                || (!row.hasValues() && !isOtherWidth(row) && kinds.names(row, row.first() + 1))));
  }

  /** Whether the row below some names holds more of them. */
  private boolean continues(int top, int index) {
    LayoutRow row = rows.get(index);
    List<LayoutRow> above = rows.subList(top, index);
    IntPredicate unnamed = column -> above.stream().noneMatch(level -> level.has(column));
    if (row.followsBlank() || row.raw.flaw() != null || (kinds.fitting(row) > 0 && !isNames(row))) {
      return false;
    }
    if (!isNames(row)) {
      // Below several levels, a row may name just the columns of labels. So may a merged cell.
      return (above.size() > 1
              && row.columns().allMatch(unnamed)
              && row.columns().noneMatch(kinds::holdsValues)
              && isData(rows.get(index + 1))
              && row.raw.width() == usualWidth
              && delimited)
          || (!kinds.hasValues()
              && !rows.get(index - 1).raw.spans().isEmpty()
              && row.columns().anyMatch(unnamed));
    }
    if (row.filled() == 1 && row.first() == kinds.firstColumn()) {
      return above.size() > 1
          && delimited
          && isData(rows.get(index + 1))
          && !row.label().contains(" ");
    }
    LayoutRow last = rows.get(index - 1);
    if (row.raw.cells().equals(last.raw.cells())) {
      return false;
    }
    if (row.columns().filter(kinds::holdsValues).anyMatch(unnamed)
        || (above.size() == 1 && !last.isDistinct())) {
      return true;
    }
    boolean words =
        row.columns().filter(kinds::holdsValues).allMatch(column -> kinds.names(row, column));
    long different =
        row.columns().filter(kinds::holdsValues).mapToObj(row::cell).distinct().count();
    int first = kinds.firstColumn();
    return words
        && !Units.isRow(row, kinds)
        && ((different > 1
                && row.columns().filter(kinds::holdsOnlyValues).count() > 2
                && rows.size() - index > 2)
            || (kinds.isUsuallyFilled(first)
                && (!row.has(first) || row.cell(first).equals(last.cell(first)))));
  }
}
