package dev.assay.source.layout;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Judges the first row of a table that has no values, by which names could be told from data. */
final class WordRows {
  private static final int FEWEST_IN_ORDER = 8;

  /** The words that columns are commonly named by. */
  private static final Pattern NAMING =
      Pattern.compile(
          "(?iuU).*(_|(?<!\\p{L})(id|key|no|code|type|kind|class|group|category|status|label|title|text|value|item|description|comment|note"
              + "|first|last|city|town|state|country|county|region|area|place|location|address|company|team|department|role|author|person|customer|product|word|term|source|target|from|to|colou?r"
              + "|nom|nombre|nome|naam|ort|stadt|land|ville|pays|ciudad|имя|город)s?(?!\\p{L})|name|名).*");

  private WordRows() {}

  /**
   * Whether nothing shows it to be a header: it has no such word, and is written as the rows are.
   */
  static boolean mayBeData(LayoutRow row, List<LayoutRow> below) {
    return below.size() > 1
        && !row.hasValues()
        && below.stream().noneMatch(LayoutRow::hasValues)
        && row.filled() == LayoutRow.usual(below, LayoutRow::filled)
        && row.columns().noneMatch(column -> NAMING.matcher(row.cell(column)).matches())
        && row.columns().allMatch(column -> isWrittenAlike(row.cell(column), cells(below, column)));
  }

  /** Whether it also takes its place in a sorted column, or ends as most cells of a column do. */
  static boolean isData(LayoutRow row, List<LayoutRow> below) {
    return mayBeData(row, below)
        && row.columns()
            .anyMatch(
                column ->
                    opensOrder(row.cell(column), cells(below, column))
                        || endsAlike(row.cell(column), cells(below, column)));
  }

  private static List<String> cells(List<LayoutRow> rows, int column) {
    return rows.stream().filter(row -> row.has(column)).map(row -> row.cell(column)).toList();
  }

  private static boolean isWrittenAlike(String cell, List<String> cells) {
    return cells.stream().filter(other -> style(other).equals(style(cell))).count() * 3
        > cells.size();
  }

  /** Its case, and whether it is one letter, one word or several. */
  private record Style(boolean capital, boolean small, boolean letter, boolean phrase) {}

  private static Style style(String cell) {
    return new Style(
        Character.isUpperCase(cell.charAt(0)),
        cell.chars().anyMatch(Character::isLowerCase),
        cell.length() == 1,
        cell.contains(" "));
  }

  /** A name such as Animal may come first by chance, but seldom just before the next cell. */
  private static boolean opensOrder(String cell, List<String> cells) {
    return cells.stream().distinct().count() >= FEWEST_IN_ORDER
        && cell.compareToIgnoreCase(cells.get(0)) < 0
        && (cell.length() == 1
            ? cells.get(0).charAt(0) == cell.charAt(0) + 1
            : cell.regionMatches(true, 0, cells.get(0), 0, 2))
        && IntStream.range(1, cells.size())
            .allMatch(i -> cells.get(i - 1).compareToIgnoreCase(cells.get(i)) <= 0);
  }

  private static boolean endsAlike(String cell, List<String> cells) {
    int space = cell.lastIndexOf(' ');
    return space > 0
        && cells.size() >= FEWEST_IN_ORDER
        && cells.stream().filter(other -> other.endsWith(cell.substring(space))).count() * 2
            > cells.size();
  }
}
