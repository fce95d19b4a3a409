package dev.assay.source.layout;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds where one table gives way to another, which takes a new header below a blank row or a
 * title.
 */
final class TableBreaks {
  /** The rows after a blank one that must be seen to tell. */
  static final int LOOK_AHEAD = 16;

  private static final int MOST_HEADER_ROWS = 3;
  private static final int MOST_DETAILS = 20;

  /** What differs between two pages or periods of one report: dates, times, amounts and pages. */
  private static final Pattern CHANGING = Pattern.compile("\\d+([-./:,]\\d+)+|(?i:page )\\d+");

  private static final Pattern CONTINUED =
      Pattern.compile(
          "(?iU)\\b(continued|cont[.'’]?d|fortsetzung|suite|continuación|continuação|продолжение)\\W*\\z");

  private TableBreaks() {}

  /**
   * The rows of the first table, from the start of its own block. Blocks of notes above it are left
   * out, and so are the tables below it.
   */
  static List<LayoutRow> firstTable(List<LayoutRow> rows, boolean mayHaveNotes) {
    int start = 0;
    for (int i = 1; i < rows.size(); i++) {
      if (rows.get(i).followsBlank() && rows.get(i).filled() > 0) {
        List<LayoutRow> rest = rows.subList(i, rows.size());
        int header = headerAfterTitles(rest);
        boolean level =
            header == 0
                && (Units.countsColumns(rows.get(i - 1))
                    || LevelsAbove.spansGap(
                        rows.get(i - 1), rest.subList(0, 1), rest.subList(1, rest.size())));
        if (header >= 0
            && !level
            && isUnlike(rest.subList(header, rest.size()), rows.subList(start, i))) {
          if (!mayHaveNotes || isTable(rows.subList(start, i), rest.subList(header, rest.size()))) {
            return withoutNotes(rows.subList(start, i));
          }
          start = i;
        }
      } else if (hasTitledHeader(rows.subList(i, rows.size()))
          && endsAtTitle(rows.subList(start, i), rows.subList(i, rows.size()))) {
        return rows.subList(start, i);
      } else if (i - start > MOST_HEADER_ROWS
          && widens(rows.subList(i, rows.size()), rows.subList(start, i))) {
        return rows.subList(start, i);
      }
    }
    return withoutNotes(rows.subList(start, rows.size()));
  }

  private static boolean widens(List<LayoutRow> next, List<LayoutRow> block) {
    if (next.get(0).raw.width() <= block.get(block.size() - 1).raw.width()
        || next.get(0).hasValues()) {
      return false;
    }
    ColumnKinds kinds = ColumnKinds.of(block);
    return block.stream().anyMatch(kinds::isNames)
        && block.stream().filter(row -> kinds.fitting(row) > 0).count() > 2
        && kinds.valueColumns().anyMatch(kinds::holdsOnlyValues)
        && isWiderHeader(next, kinds);
  }

  /** Whether a line of names is longer than the rows above, and just as long as the next. */
  private static boolean isWiderHeader(List<LayoutRow> next, ColumnKinds kinds) {
    LayoutRow header = next.get(0);
    return header.raw.standardText() != null
        && next.size() > 1
        && header.extent() > kinds.usualWidth()
        && next.get(1).raw.width() == header.raw.width()
        && !header.hasValues()
        && header.isComplete()
        && kinds.isNames(header)
        && next.stream().skip(1).limit(MOST_HEADER_ROWS + 2).anyMatch(LayoutRow::hasValues);
  }

  private static boolean hasTitledHeader(List<LayoutRow> next) {
    return next.get(0).filled() == 1 && headerAfterTitles(next) > 0;
  }

  private static boolean endsAtTitle(List<LayoutRow> block, List<LayoutRow> next) {
    LayoutRow header = next.get(headerAfterTitles(next));
    return block.stream().filter(row -> row.filled() > 1 && row.hasValues()).count() > 2
        && block.stream().noneMatch(row -> row.raw.cells().equals(header.raw.cells()))
        && isTable(block, next)
        && opensAtTitle(next, ColumnKinds.of(block));
  }

  /** With no blank row to show it, it takes a title, and several names above values. */
  private static boolean opensAtTitle(List<LayoutRow> next, ColumnKinds kinds) {
    int index = headerAfterTitles(next);
    LayoutRow header = next.get(index);
    return next.subList(0, index + 1).stream().noneMatch(LayoutRow::followsBlank)
        && next.subList(0, index).stream().anyMatch(title -> TableNotes.words(title) > 3)
        && header.isDistinct()
        && kinds.naming(header) > 1
        && next.stream().skip(index + 1).limit(MOST_HEADER_ROWS + 2).anyMatch(LayoutRow::hasValues);
  }

  /** A long block of notes below a short table would otherwise pass for its usual rows. */
  private static List<LayoutRow> withoutNotes(List<LayoutRow> rows) {
    for (int i = 2; i < rows.size(); i++) {
      LayoutRow last = rows.get(i - 1);
      if (TableNotes.opensNotes(rows.get(i), last)
          && rows.stream()
              .skip(i)
              .allMatch(
                  note ->
                      note.filled() < last.filled()
                          || TableNotes.isSentence(note)
                          || (last.hasAmounts() && TableNotes.hasOnlyWords(note)))) {
        return rows.subList(0, i);
      }
    }
    return rows;
  }

  /**
   * Whether these rows, which start after a blank one, with a title or wider, open another table.
   */
  static boolean opensAnother(List<LayoutRow> next, TableLayout layout) {
    if (next.get(0).followsBlank()
        && (namesSameColumns(next, layout) || hasOtherTitles(next, layout))) {
      return true;
    }
    int index = headerAfterTitles(next);
    if (index < 0) {
      return false;
    }
    LayoutRow header = next.get(index);
    if (!next.get(0).followsBlank()) {
      return index == 0
          ? isWiderHeader(next, layout.kinds())
          : !layout.repeatsHeader(header.raw) && opensAtTitle(next, layout.kinds());
    }
    if (layout.repeatsHeader(header.raw)) {
      return hasNewTitle(next.subList(0, index), layout);
    }
    ColumnKinds kinds = layout.kinds();
    LayoutRow row = firstRowBelow(next, index);
    boolean otherShape = header.extent() != layout.extent() && row.extent() == header.extent();
    boolean ofOwnKind =
        otherShape
            || index > 0
            || row.columns().filter(column -> row.kind(column).isValue()).count() > 1
            || isOverValues(next.subList(index, next.size()));
    return (kinds.isNames(header) && (ofOwnKind || row.hasValues() || kinds.naming(header) > 1))
        || (row.hasValues() && (otherShape || (ofOwnKind && !kinds.hasValues())))
        || (!kinds.hasValues()
            && otherShape
            && (row.raw.width() != layout.width() || index > 0)
            && kinds.usualFill() == layout.extent());
  }

  /** Whether the table's own periods or measures come again, with a new title or other labels. */
  private static boolean namesSameColumns(List<LayoutRow> next, TableLayout layout) {
    List<LayoutRow> titles = next.stream().takeWhile(row -> row.filled() == 1).toList();
    return titles.size() < next.size() - 1
        && layout.namesSameValues(next.get(titles.size()))
        && (hasNewTitle(titles, layout) || !layout.repeatsHeader(next.get(titles.size()).raw));
  }

  private static boolean hasNewTitle(List<LayoutRow> titles, TableLayout layout) {
    return titles.stream().anyMatch(title -> !layout.isPageTitle(title))
        && titles.stream().noneMatch(title -> CONTINUED.matcher(title.label()).find());
  }

  /** Whether the header comes again below as many titles, which differ in more than their dates. */
  private static boolean hasOtherTitles(List<LayoutRow> next, TableLayout layout) {
    List<LayoutRow> own = layout.rowsOf(TableLayout.RowRole.TITLE);
    return own.size() > 1
        && own.size() < next.size()
        && layout.repeatsHeader(next.get(own.size()).raw)
        && lasting(own.get(0)).equals(lasting(next.get(0)))
        && IntStream.range(1, own.size())
            .anyMatch(i -> !lasting(own.get(i)).equals(lasting(next.get(i))));
  }

  private static String lasting(LayoutRow row) {
    return CHANGING.matcher(row.raw.text()).replaceAll("");
  }

  /** The place of a row of names that has rows below it, and only titles above; else -1. */
  private static int headerAfterTitles(List<LayoutRow> rows) {
    int index = 0;
    while (index < Math.min(rows.size(), LOOK_AHEAD - 2) && rows.get(index).filled() == 1) {
      index++;
    }
    if (index + 1 >= rows.size()) {
      return -1;
    }
    LayoutRow header = rows.get(index);
    LayoutRow next = firstRowBelow(rows, index);
    boolean names =
        header.filled() > 1
            && next.filled() > 1
            && !header.isLabelled()
            && header.raw.flaw() == null
            && header.columns().noneMatch(column -> header.kind(column) == CellKind.MISSING)
            && (!header.hasValues() || hasYearsOverValues(header, next))
            && !TableNotes.isNote(header.label())
            && !TableNotes.isSentence(header)
            && !(index > 0 && TableNotes.isHeading(rows.get(index - 1)) && !next.hasValues())
            && !Units.fill(header);
    return names ? index : -1;
  }

  /** The row below a header, past the headings that may open its rows. */
  private static LayoutRow firstRowBelow(List<LayoutRow> rows, int header) {
    return rows.stream()
        .skip(header + 1L)
        .limit(1 + MOST_HEADER_ROWS)
        .filter(row -> row.filled() > 1)
        .findFirst()
        .filter(row -> rows.get(header).filled() > 2 && row.hasAmounts())
        .orElse(rows.get(header + 1));
  }

  private static boolean hasYearsOverValues(LayoutRow header, LayoutRow next) {
    int[] values = header.columns().filter(column -> header.kind(column).isValue()).toArray();
    return values.length > 1
        && IntStream.of(values).allMatch(column -> header.isYear(column))
        && IntStream.of(values).noneMatch(column -> next.isYear(column));
  }

  /** Whether the rows below a header could not simply be more rows of the block above. */
  private static boolean isUnlike(List<LayoutRow> table, List<LayoutRow> block) {
    LayoutRow header = table.get(0);
    if (block.stream().anyMatch(row -> row.raw.cells().equals(header.raw.cells()))) {
      return false;
    }
    LayoutRow last = block.get(block.size() - 1);
    // Where words and values share a column, a row of words is just one more.
    boolean sameShape =
        last.extent() == header.extent()
            && last.filled() == header.filled()
            && !last.hasValues()
            && block.size() > MOST_HEADER_ROWS;
    boolean overValues =
        sameShape
            ? isOverValues(table)
            : table.stream()
                .skip(1)
                .limit(MOST_HEADER_ROWS)
                .anyMatch(row -> header.columns().anyMatch(column -> row.kind(column).isValue()));
    return overValues
        || (table.get(1).extent() == header.extent()
            && (last.raw.width() != header.raw.width() || last.isLabelled())
            && last.extent() != header.extent());
  }

  /** Whether one of the first row's columns has values in each of the next rows. */
  private static boolean isOverValues(List<LayoutRow> table) {
    List<LayoutRow> next =
        table.stream().skip(1).limit(MOST_HEADER_ROWS).takeWhile(row -> row.filled() > 1).toList();
    return table
        .get(0)
        .columns()
        .anyMatch(column -> next.stream().allMatch(row -> row.kind(column).isValue()));
  }

  /** Whether a block is a table in its own right, rather than details about the one below it. */
  private static boolean isTable(List<LayoutRow> block, List<LayoutRow> below) {
    List<LayoutRow> rows = block.stream().filter(row -> row.filled() > 1).toList();
    if (rows.size() < 2 || rows.stream().filter(LayoutRow::isLabelled).count() * 2 >= rows.size()) {
      return false;
    }
    if (rows.size() == 2) {
      return !rows.get(0).hasValues() && rows.get(1).hasValues() && below.size() <= 2;
    }
    int left = rows.stream().mapToInt(LayoutRow::first).min().orElseThrow();
    if (rows.stream().noneMatch(LayoutRow::hasAmounts)
        && (rows.stream().filter(row -> row.has(left)).count() * 3 < rows.size()
            || rows.stream().allMatch(row -> row.filled() * 3 <= row.extent() - left))) {
      return false;
    }
    int fill = LayoutRow.usual(rows, LayoutRow::filled);
    List<LayoutRow> next = below.subList(0, Math.min(below.size(), 1 + MOST_HEADER_ROWS));
    boolean narrower = next.stream().anyMatch(row -> fill < row.filled());
    if (fill > 3 || rows.size() > MOST_DETAILS) {
      return true;
    }
    if (rows.stream().noneMatch(LayoutRow::hasValues)) {
      // Details are a few pairs of words, above a wider table of figures.
      return !narrower || fill > 2 || next.stream().noneMatch(LayoutRow::hasValues);
    }
    ColumnKinds kinds = ColumnKinds.of(rows);
    long fitting = rows.stream().filter(row -> kinds.fitting(row) > 0).count();
    boolean regular =
        kinds.valueColumns().anyMatch(kinds::holdsOnlyValues)
            && fitting >= Math.max(2, rows.size() * 2 / 3);
    // A statement may open with its balances and totals.
    boolean summary =
        rows.stream().filter(row -> TotalLabel.of(row) != TotalLabel.NONE).count() * 2
            > rows.size();
    boolean headed =
        kinds.isNames(rows.get(0))
            && !rows.get(0).isLabelled()
            && !rows.get(0).hasAmounts()
            && !summary;
    return regular && (headed || !narrower);
  }
}
