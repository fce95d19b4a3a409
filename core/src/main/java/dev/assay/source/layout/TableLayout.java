package dev.assay.source.layout;

import dev.assay.source.ReadOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a table is among the first rows of a grid.
 *
 * @param above the rows above its data, in order, and what each is
 * @param names what the header says about each column; empty where there is no header
 * @param width the cells in a row, with any that are empty throughout
 * @param extent the same, up to the last one that is used
 * @param spaced whether its rows have blank ones between them as a rule
 * @param headerInDoubt whether its one row of names might as well be data
 * @param ragged whether its rows have any number of cells, so that the longest sets its width
 */
record TableLayout(
    List<Above> above,
    List<String> names,
    int width,
    int extent,
    ColumnKinds kinds,
    Grid.Medium medium,
    boolean spaced,
    boolean headerInDoubt,
    boolean ragged) {
  enum RowRole {
    TITLE,
    COMMENT,
    HEADER,
    UNITS
  }

  record Above(LayoutRow row, RowRole role) {}

  static TableLayout of(List<LayoutRow> head, Grid.Medium medium, ReadOptions options) {
    boolean placed = options.skip().isPresent();
    List<LayoutRow> rows = FirstTable.of(judged(head, medium, placed), !placed);
    TableStart start = TableStart.of(rows, medium);
    ColumnKinds kinds = start.kinds();
    if (rows.isEmpty()) {
      return new TableLayout(List.of(), List.of(), 0, 0, kinds, medium, false, false, false);
    }
    HeaderFinder.HeaderPlace header = new HeaderFinder(start).find(options);
    List<LayoutRow> levels = rows.subList(header.top(), header.bottom());
    List<LayoutRow> body = rows.subList(header.data(), rows.size());
    List<String> names =
        levels.isEmpty()
            ? List.of()
            : MergedColumns.aligned(HeaderNames.joined(levels), levels, body);
    boolean ragged =
        medium == Grid.Medium.DELIMITED
            && (names.isEmpty() ? start.isOnlyDetails() : endsInLists(names, body, kinds));
    int width = width(names, body, medium == Grid.Medium.DELIMITED && !ragged);
    if (width == names.size() + 1
        && medium == Grid.Medium.DELIMITED
        && startsWithRowNames(names, body)) {
      names = Stream.concat(Stream.of(""), names.stream()).toList();
    }
    int extent =
        Math.max(
            LayoutRow.usual(
                body.stream().filter(row -> row.filled() > 1 || kinds.usualFill() < 2).toList(),
                LayoutRow::extent),
            levels.stream().mapToInt(LayoutRow::extent).max().orElse(0));
    boolean spaced =
        body.stream().filter(LayoutRow::followsBlank).count() * 2 > Math.max(4, body.size());
    boolean inDoubt =
        levels.size() == 1
            && options.header().isEmpty()
            && options.headerRows().isEmpty()
            && WordRows.mayBeData(levels.get(0), body);
    return new TableLayout(
        above(head, rows, header), names, width, extent, kinds, medium, spaced, inDoubt, ragged);
  }

  /** The rows that may be names or data. One that {@code skip} has placed is no comment. */
  private static List<LayoutRow> judged(List<LayoutRow> head, Grid.Medium medium, boolean placed) {
    List<LayoutRow> rows = new ArrayList<>(Comments.withoutComments(head, medium));
    if (placed && !rows.contains(head.get(0))) {
      rows.add(0, head.get(0));
    }
    rows.removeIf(row -> hasOpenQuote(row) || row.label().regionMatches(true, 0, "sep=", 0, 4));
    return rows;
  }

  private static boolean hasOpenQuote(LayoutRow row) {
    return row.raw.flaw() == RawRow.Flaw.OPEN_QUOTE;
  }

  private static List<Above> above(
      List<LayoutRow> head, List<LayoutRow> rows, HeaderFinder.HeaderPlace header) {
    List<Above> above = new ArrayList<>();
    int end =
        header.data() > header.top()
            ? head.indexOf(rows.get(header.data() - 1)) + 1
            : head.indexOf(rows.get(header.data()));
    // With no header below it, a line whose quote is never closed was a header or a row.
    while (header.data() == header.top() && end > 0 && hasOpenQuote(head.get(end - 1))) {
      end--;
    }
    List<LayoutRow> levels = rows.subList(header.top(), header.bottom());
    List<LayoutRow> units = rows.subList(header.bottom(), header.data());
    for (LayoutRow row : head.subList(0, end)) {
      RowRole other = row.startsAsComment() ? RowRole.COMMENT : RowRole.TITLE;
      above.add(
          new Above(
              row,
              levels.contains(row) ? RowRole.HEADER : units.contains(row) ? RowRole.UNITS : other));
    }
    return above;
  }

  /** The header's width, unless most rows fill more cells than it has. */
  private static int width(List<String> names, List<LayoutRow> body, boolean even) {
    if (!even) {
      return Math.max(names.size(), body.stream().mapToInt(row -> row.raw.width()).max().orElse(0));
    }
    int usual = LayoutRow.usual(body, row -> row.raw.width());
    if (names.isEmpty()) {
      return Math.max(usual, body.get(0).extent());
    }
    int extent = LayoutRow.usual(body, LayoutRow::extent);
    boolean wider =
        body.size() > 1
            && extent > names.size()
            && body.stream()
                        .filter(row -> row.raw.width() == usual && row.extent() > names.size())
                        .count()
                    * 2
                > body.size();
    return wider ? usual : names.size();
  }

  /**
   * Whether most rows go on past the header with words, such as tags, to many lengths. A value in
   * the last named column shows that no stray delimiter has shifted the cells. So do quotes around
   * the words, since their writer would have quoted a delimiter too.
   */
  private static boolean endsInLists(List<String> names, List<LayoutRow> body, ColumnKinds kinds) {
    int named = names.size();
    List<LayoutRow> longer = body.stream().filter(row -> row.extent() > named).toList();
    long lengths = longer.stream().map(row -> row.raw.width()).distinct().count();
    boolean unshifted =
        kinds.holdsOnlyFigures(named - 1)
            ? lengths > 2 && longer.stream().noneMatch(row -> row.kind(named - 1) == CellKind.TEXT)
            : lengths > 1 && longer.stream().allMatch(row -> row.raw.text().endsWith("\""));
    return longer.size() * 2 > body.size() && unshifted && !kinds.holdsValues(named);
  }

  /** R writes its row numbers first, and gives them no name. */
  private static boolean startsWithRowNames(List<String> names, List<LayoutRow> body) {
    return !names.isEmpty()
        && IntStream.range(0, Math.min(body.size(), 5))
            .allMatch(i -> body.get(i).cell(0).equals(String.valueOf(i + 1)))
        && !names.get(0).matches("(?i).*(id|no|nr|number|row|index|#)");
  }

  List<LayoutRow> rowsOf(RowRole role) {
    return above.stream().filter(each -> each.role() == role).map(Above::row).toList();
  }

  /** Whether its header says so itself, in its second cell. */
  boolean marksHeader() {
    return names.size() > 2 && names.get(1).equals("Header");
  }

  /** Whether a row is one of the header's, or its units, once more. */
  boolean repeatsHeader(RawRow row) {
    for (Above each : above) {
      if ((each.role() == RowRole.HEADER || each.role() == RowRole.UNITS)
          && extent > 1
          && (isSame(row, each.row())
              || (medium == Grid.Medium.SHEET && isRetyped(row, each.row())))) {
        return true;
      }
    }
    return false;
  }

  /** Whether it is the header with a few names changed. In text, only odd rows are worth asking. */
  boolean retypesHeader(RawRow row) {
    return rowsOf(RowRole.HEADER).stream().anyMatch(level -> isRetyped(row, level));
  }

  /** Whether a row has just what the header has over several columns of values. */
  boolean namesSameValues(LayoutRow row) {
    return kinds.valueColumns().count() > 2
        && rowsOf(RowRole.HEADER).stream()
            .anyMatch(
                level ->
                    kinds
                        .valueColumns()
                        .allMatch(
                            column ->
                                row.has(column) && row.cell(column).equals(level.cell(column))));
  }

  /** Most rows differ in a way that shows without splitting them. */
  private static boolean isSame(RawRow row, LayoutRow header) {
    String text = row.standardText();
    String lastName = header.cell(header.extent() - 1);
    if (row.width() != header.raw.width()
        || (text != null && lastName.indexOf('"') < 0 && !text.contains(lastName))) {
      return false;
    }
    List<String> cells = row.cells();
    for (int i = 0; i < cells.size(); i++) {
      if (!cells.get(i).replace("\ufeff", "").strip().equals(header.cell(i))) {
        return false;
      }
    }
    return true;
  }

  /** On a later page of a report, a few names may be spelt or broken otherwise. */
  private boolean isRetyped(RawRow raw, LayoutRow header) {
    LayoutRow row = new LayoutRow(raw, 0);
    int same = 0;
    for (int column = 0; column < header.extent(); column++) {
      same += header.has(column) && header.cell(column).equals(row.cell(column)) ? 1 : 0;
    }
    return same > 4
        && same * 4 >= Math.max(header.filled(), row.filled()) * 3
        && row.label().equals(header.label())
        && kinds.isNames(row);
  }

  /** Whether a row is what a printed report puts at the top of every page. */
  boolean isPageTitle(LayoutRow row) {
    return row.filled() == 1
        && (row.label().matches("(?i).*\\bpage \\d+.*")
            || rowsOf(RowRole.TITLE).stream().anyMatch(title -> title.label().equals(row.label())));
  }

  boolean isComment(LayoutRow row) {
    return Comments.isComment(row, kinds, medium == Grid.Medium.DELIMITED ? width : -1);
  }
}
