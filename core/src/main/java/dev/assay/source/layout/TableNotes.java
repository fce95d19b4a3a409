package dev.assay.source.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises the comments among a table's rows, and the notes below them. */
final class TableNotes {
  private static final Pattern NOTE =
      Pattern.compile(
          "(?isu)([*#©†‡]|-{3}|-- ?\\p{L}|={3}|_{3}|`{3}|([¾—–─⎯])\\2{2}|\\(?\\d+ (rows?|records?)\\b|\\(\\w{1,2}\\) |\\[\\w{1,7} ?\\d*\\] "
              + "|(total|number of|no\\.? of) (rows|records|lines)\\b|(row|record) count\\b"
              + "|(foot)?notes?(:|$| \\d)|(data )?sources? ?(:|$)|(quelle|fuente|fonte|bron|källa|nota|hinweis|anmerkung(en)?|stand) ?:"
              + "|[(（]?(注|註|資料|出典|备注|주|자료|примечани[ея]|источник)\\d? ?[)）:：]"
              + "|(generated|exported|printed|created|downloaded|retrieved|extracted) (by|on|at|from|with)\\b"
              + "|(report|end of|page \\d|copyright|confidential|last updated|data as of)(?![\\w.-])).*");

  /** A footnote's mark before a sentence, or a sign and its meaning. */
  private static final Pattern LEGEND =
      Pattern.compile("(\\d\\)?|[a-h]\\)?) +\\p{Lu}\\p{Ll}*( +\\p{Ll}\\S*){2} |\\S{1,4} = \\S");

  /** A full stop, but not that of "Ltd." or "Rep.". */
  private static final Pattern SENTENCE_END =
      Pattern.compile("(?U)(?<!\\b\\p{Lu}\\w{0,3})\\.\\z|。\\z");

  private static final Pattern ROW_COUNT =
      Pattern.compile("(?i)(total|number of) (rows|records):?");

  /** In words. */
  private static final int LONGEST_NAME = 14;

  private static final Pattern STAMPED =
      Pattern.compile("\\d[-./]\\d\\d?[-./]\\d{2,4}\\b[\\d :]*\\z");

  private TableNotes() {}

  /** Whether a text starts as notes do. */
  static boolean isNote(String text) {
    return NOTE.matcher(text).matches() && !text.matches("(?i)sources?|notes?|report|#.*");
  }

  /** Whether a text labels something with a colon, as "Unit: tonnes" does. */
  static boolean hasColon(String text) {
    return text.endsWith(":") || text.contains(": ") || text.contains("：");
  }

  /** Whether a row is one sentence, which its commas have split. */
  static boolean isSentence(LayoutRow row) {
    String text = row.raw.text().strip();
    return text.endsWith(".") && text.contains(", ") && words(row) > 2;
  }

  /**
   * Whether its first cell, or one in the place of a value, is put together as no name is. Beside a
   * key or a date, it takes more than a colon or a full stop.
   */
  static boolean hasProse(LayoutRow row, ColumnKinds kinds) {
    boolean keyed = kinds.fits(row, row.first());
    return row.columns()
        .filter(column -> column == row.first() || kinds.holdsValues(column))
        .filter(column -> row.kind(column) == CellKind.TEXT)
        .anyMatch(
            column -> {
              String text = row.cell(column);
              long words = words(text);
              return (words > 1 && (isNote(text) || (!keyed && hasColon(text))))
                  || words
                      > Math.max(
                          kinds.holdsValues(column) ? 8 : LONGEST_NAME,
                          kinds.usualWords(column) * 4)
                  || (words > 3 && !keyed && SENTENCE_END.matcher(text).find());
            });
  }

  /** Whether a row is one cell of several words. */
  static boolean isTitle(LayoutRow row) {
    return row.isLoneCell() && words(row) > 3;
  }

  /** Whether it is just a few words where the rows have their date, as "Pending payments" is. */
  static boolean isSectionTitle(LayoutRow row, TableLayout layout) {
    return layout.extent() > 2
        && layout.kinds().holdsMoments(0)
        && row.isLoneCell()
        && row.raw.flaw() == null
        && row.raw.ended()
        && row.kind(0) == CellKind.TEXT
        && row.label().matches("(?sU)\\p{L}+ \\p{L}{2}.*");
  }

  /** Whether a row is plainly the first note below another, whatever the table is like. */
  static boolean opensNotes(LayoutRow row, LayoutRow above) {
    boolean announced = isHeading(row) || isNote(row.label());
    return row.followsBlank()
        ? announced
        : row.filled() == 1
            && above.filled() > 1
            && (isHeading(row) || (announced && hasColon(row.label())));
  }

  static boolean hasFootnoteMark(LayoutRow row) {
    return words(row) > 3 && row.label().matches("(?s)(\\(?[\\da-h]{1,2}[)/]|[¹²³⁴⁵]).*");
  }

  /** Whether it has no value, unless that is a note's number. */
  static boolean hasOnlyWords(LayoutRow row) {
    return row.columns()
        .skip(1)
        .allMatch(
            column -> row.kind(column) == CellKind.TEXT || row.kind(column) == CellKind.ADDRESS);
  }

  /** Whether a row says only that notes follow. */
  static boolean isHeading(LayoutRow row) {
    return row.filled() == 1
        && row.label()
            .matches(
                "(?i)((legend / )?(foot)?notes|notas|(symbol )?legend|key|sources|metadata|special values?):?");
  }

  /** The rows less their comments. A header or a value may start with # too. */
  static List<LayoutRow> withoutComments(List<LayoutRow> rows, Grid.Medium medium) {
    List<LayoutRow> plain = rows.stream().filter(row -> !row.startsAsComment()).toList();
    if (plain.size() == rows.size() || plain.isEmpty()) {
      return rows;
    }
    ColumnKinds kinds = ColumnKinds.of(plain);
    int width = LayoutRow.usual(plain, row -> row.raw.width());
    int leading = rows.indexOf(plain.get(0));
    LayoutRow firstWide =
        plain.stream().filter(row -> row.filled() > 1).findFirst().orElse(plain.get(0));
    int header = rows.indexOf(firstWide) - 1;
    List<LayoutRow> kept = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      LayoutRow row = rows.get(i);
      boolean comment =
          i < leading
              ? isRemark(row) && !(i == leading - 1 && mayBeHeader(row, plain.get(0), kinds))
              : isComment(row, kinds, medium == Grid.Medium.DELIMITED ? width : -1);
      boolean opensBlock = i == header || (row.followsBlank() && row.filled() > 2);
      if (!comment
          || (opensBlock
              && i + 1 < rows.size()
              && !rows.get(i + 1).startsAsComment()
              && mayBeHeader(row, rows.get(i + 1), kinds))) {
        kept.add(row);
      }
    }
    return kept;
  }

  private static boolean mayBeHeader(LayoutRow row, LayoutRow next, ColumnKinds kinds) {
    return row.raw.width() == next.raw.width()
        && row.filled() >= Math.max(2, next.filled())
        && !row.label().contains(": ")
        && (kinds.hasValues() ? !kinds.isNames(next) : !row.raw.text().contains(", "));
  }

  private static boolean isRemark(LayoutRow row) {
    return (row.label().equals("#") && (row.filled() == 1 || row.raw.text().contains(", ")))
        || Stream.of("# ", "##", "// ").anyMatch(row.label()::startsWith);
  }

  /** {@code width} is that of a line of the table, or -1 where lines have none. */
  static boolean isComment(LayoutRow row, ColumnKinds kinds, int width) {
    if (!row.startsAsComment() || kinds.usualFill() < 2) {
      return false;
    }
    boolean otherWidth = width > 0 && row.raw.width() != width;
    if (isRemark(row)) {
      return otherWidth
          || !kinds.resemblesData(row)
          || (kinds.hasValues() && kinds.fitting(row) == 0);
    }
    return otherWidth && (row.raw.width() == 1 || kinds.holdsValues(0));
  }

  /** Whether a row, which has only blanks and notes below it, is a note. */
  static boolean isFooter(LayoutRow row, TableLayout layout, boolean afterBlankOrNote) {
    if (layout.extent() < 2) {
      return false;
    }
    if (row.raw.flaw() == RawRow.Flaw.OPEN_QUOTE) {
      return row.label().matches("(?is)\"(sources?|notes?): .*");
    }
    if (isSplitProse(row, layout)
        || isRemarkOnColumns(row, layout.kinds())
        || isEndRecord(row, layout.kinds())) {
      return true;
    }
    if (row.filled() > 1 && layout.kinds().resemblesData(row)) {
      return row.filled() == 2
          && (afterBlankOrNote
              ? row.isLabelled() || isNote(row.label())
              : ROW_COUNT.matcher(row.label()).matches());
    }
    return afterBlankOrNote ? isFooterApart(row, layout) : isFooterAfterRows(row, layout);
  }

  private static boolean isEndRecord(LayoutRow row, ColumnKinds kinds) {
    return kinds.isOtherRecord(row)
        && row.filled() == 2
        && kinds.usualFill() > 4
        && kinds.names(row, 1);
  }

  /** Whether it has no label, and only words where the rows have only values. */
  private static boolean isRemarkOnColumns(LayoutRow row, ColumnKinds kinds) {
    return kinds.isWellKnown()
        && kinds.valueColumns().count() > 2
        && row.first() > kinds.firstColumn()
        && row.columns()
            .allMatch(column -> kinds.names(row, column) && row.kind(column) != CellKind.NUMBER)
        && !kinds.resemblesData(row);
  }

  /** Whether a space follows each delimiter, as it does in prose, and the cells fit no row. */
  private static boolean isSplitProse(LayoutRow row, TableLayout layout) {
    ColumnKinds kinds = layout.kinds();
    return row.filled() > 1
        && row.filled() == row.extent()
        && layout.medium() == Grid.Medium.DELIMITED
        && row.columns().skip(1).allMatch(column -> row.raw.cells().get(column).startsWith(" "))
        && words(row) > 3
        && (kinds.hasValues()
            ? kinds.naming(row) > kinds.fitting(row)
            : isSentence(row) && row.raw.width() != layout.width());
  }

  /** Below a blank, it is enough that a row has no values. */
  private static boolean isFooterApart(LayoutRow row, TableLayout layout) {
    ColumnKinds kinds = layout.kinds();
    boolean noValues =
        row.columns().noneMatch(column -> column != row.first() && kinds.fits(row, column));
    boolean unlikeData =
        words(row) > 3
            || isNarrow(row, layout)
            || (kinds.hasValues() && !kinds.fits(row, row.first()));
    return NOTE.matcher(row.label()).matches()
        || row.isLabelled()
        || isMisplaced(row, kinds)
        || (noValues && unlikeData);
  }

  /** Straight after the rows, a short text such as "Report" is one of them. */
  private static boolean isFooterAfterRows(LayoutRow row, TableLayout layout) {
    ColumnKinds kinds = layout.kinds();
    String label = row.label();
    boolean misplaced = kinds.isWellKnown() && isMisplaced(row, kinds);
    boolean note = NOTE.matcher(label).matches();
    if (row.first() > kinds.firstColumn()) {
      return note && row.filled() == 1 && isMisplaced(row, kinds) && words(row) > 2;
    }
    if (row.filled() > 1 && row.filled() * 2 > layout.extent()) {
      return false;
    }
    boolean ofFigures = kinds.valueColumns().count() > 2 && kinds.fitting(row) == 0;
    if (note) {
      boolean marked = label.contains(":") || !Character.isLetterOrDigit(label.charAt(0));
      return marked || misplaced || words(row) > (ofFigures ? 2 : 3) || isNarrow(row, layout);
    }
    if ((ofFigures && row.isLabelled())
        || (kinds.hasValues() && kinds.fitting(row) == 0 && LEGEND.matcher(label).lookingAt())) {
      return true;
    }
    return row.filled() == 1
        && (misplaced
            ? words(row) > (ofFigures ? 1 : 3) || row.isLabelled()
            : (ofFigures && words(row) > 8) || isFarLonger(row, layout));
  }

  /** Whether its one cell is a sentence, where the rows have a few words beside others. */
  private static boolean isFarLonger(LayoutRow row, TableLayout layout) {
    ColumnKinds kinds = layout.kinds();
    // A long name may simply lack its values, but it has its delimiters, and no full stop.
    // No line that was cut off has a first cell longer than any other, or one that is dated.
    if (isNarrow(row, layout)
        && layout.width() > 3
        && words(row) > 4
        && (row.label().length() > kinds.longest(row.first())
            || STAMPED.matcher(row.label()).find())) {
      return true;
    }
    return (kinds.hasValues() || kinds.usualFill() > 2)
        && words(row) > Math.max(6, kinds.usualWords(row.first()) * 3)
        && (isNarrow(row, layout)
            || words(row) > LONGEST_NAME
            || row.label().matches("(?sU).*\\b\\p{Ll}+\\."));
  }

  /** Whether it starts with words, in a column of values. */
  private static boolean isMisplaced(LayoutRow row, ColumnKinds kinds) {
    return kinds.holdsValues(row.first()) && row.kind(row.first()) == CellKind.TEXT;
  }

  private static boolean isNarrow(LayoutRow row, TableLayout layout) {
    return layout.medium() == Grid.Medium.DELIMITED && row.raw.width() < layout.width();
  }

  /**
   * The most words in one cell. Chinese and Japanese have no spaces, and about two signs a word.
   */
  static long words(LayoutRow row) {
    return row.columns().mapToObj(row::cell).mapToLong(TableNotes::words).max().orElse(0);
  }

  private static long words(String cell) {
    return cell.split(" +").length + cell.chars().filter(Character::isIdeographic).count() / 2;
  }
}
