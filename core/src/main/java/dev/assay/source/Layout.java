package dev.assay.source;

import dev.assay.sql.tree.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a table is among the first records of a file.
 *
 * @param start the index of the header, or of the first row where there is none
 * @param header the header's cells as written; empty where there is none
 * @param valueColumns for each column, whether its cells are mostly numbers or dates
 */
record Layout(int start, List<String> header, int width, List<Boolean> valueColumns) {
  static final int MOST_COLUMNS = 10_000;
  private static final int LONGEST_PREAMBLE = 15;
  private static final Pattern VALUE =
      Pattern.compile("\\s*[-+(]?\\p{Sc}? ?[.,]?\\d[-+\\d.,:/' TZeE]*[)%]?\\s*");
  private static final Pattern TOTAL =
      Pattern.compile(
          "(?iu)\\W*((grand|sub|overall)[ -]?)?(totals?|totale|totaal|sum|summe|gesamt(summe)?|somme|suma|razem|итого|всего|разом|всього|合计|合計)( \\w+)?\\W*");
  private static final Pattern NOTE =
      Pattern.compile(
          "(?is)\\s*([*#©†]|-{3}|={3}|`{3}|\\(?\\d+ (rows?|records?)\\b|(notes?|sources?|generated|exported|printed|created|report|end of|page \\d|copyright|confidential|last updated|data as of)(?![\\w.-])).*");

  static Layout of(List<TextRecord> head, ReadOptions options) {
    List<TextRecord> body =
        head.stream()
            .filter(
                record ->
                    record.line() > options.skip().orElse(0)
                        && !record.isBlank()
                        && !record.unclosed()
                        && !record.text().matches("(?i)\"?sep=.\"?"))
            .toList();
    if (body.isEmpty()) {
      return new Layout(head.size(), List.of(), 0, List.of());
    }
    int usualWidth = commonest(body.stream().map(TextRecord::width).toList());
    List<Integer> filled = body.stream().map(TextRecord::filled).toList();
    int usualFill = commonest(filled);
    int first = options.skip().isEmpty() ? afterPreamble(body) : 0;
    while (options.skip().isEmpty()
        && first < body.size() - 1
        && isTitle(
            body.get(first), filled.get(first), usualWidth, usualFill, body.get(first + 1))) {
      first++;
    }
    List<String> names = body.get(first).cells();
    List<List<String>> rows =
        body.subList(first + 1, body.size()).stream().map(TextRecord::cells).toList();
    boolean wider =
        rows.size() > 1
            && usualWidth > names.size()
            && rows.stream()
                        .filter(
                            row -> row.size() == usualWidth && !row.get(usualWidth - 1).isBlank())
                        .count()
                    * 2
                > rows.size();
    int width = wider ? usualWidth : names.size();
    // R writes its row numbers first, and gives them no name.
    boolean numbered =
        width == names.size() + 1
            && IntStream.range(0, Math.min(rows.size(), 5))
                .allMatch(i -> rows.get(i).get(0).equals(String.valueOf(i + 1)))
            && !names.get(0).matches("(?i).*(id|no|nr|number|row|index|#)");
    if (numbered) {
      names = Stream.concat(Stream.of(""), names.stream()).toList();
    }
    List<String> written = names;
    List<Boolean> values =
        IntStream.range(0, width).mapToObj(column -> isMostlyValues(rows, column)).toList();
    boolean headed = options.header().orElseGet(() -> isHeader(written, rows, values));
    return new Layout(head.indexOf(body.get(first)), headed ? names : List.of(), width, values);
  }

  /**
   * The header that follows a few lines such as "Account:,123" and a blank one; else the first
   * record.
   */
  private static int afterPreamble(List<TextRecord> body) {
    TextRecord top = body.get(0);
    if (!top.cells().get(0).strip().endsWith(":")
        && top.cells().stream().noneMatch(Layout::isValue)) {
      return 0;
    }
    for (int i = 1; i < Math.min(body.size() - 2, LONGEST_PREAMBLE); i++) {
      TextRecord header = body.get(i);
      TextRecord row = body.get(i + 1);
      if (header.line() > body.get(i - 1).line() + 1
          && header.filled() > 1
          && header.filled() >= row.filled()
          && header.width() == row.width()
          && header.cells().stream().noneMatch(Layout::isValue)
          && row.cells().stream().anyMatch(Layout::isValue)) {
        return i;
      }
    }
    return 0;
  }

  /** Names that are filled, on one line, and different in any case. */
  static List<String> distinct(List<String> written, int width) {
    Set<String> reserved =
        written.stream().map(name -> Schema.key(name.strip())).collect(Collectors.toSet());
    Set<String> taken = new HashSet<>();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      String own =
          i < written.size()
              ? written
                  .get(i)
                  .replaceAll("\\s*[\\p{Cntrl}\u2028\ufeff]+\\s*", " ")
                  .replace('\u00a0', ' ')
                  .strip()
              : "";
      String wanted = own.isEmpty() ? "column_" + (i + 1) : own;
      String name = wanted;
      for (int copy = 2;
          (!name.equals(own) && reserved.contains(Schema.key(name)))
              || !taken.add(Schema.key(name));
          copy++) {
        name = wanted + "_" + copy;
      }
      names.add(name);
    }
    return names;
  }

  boolean repeatsHeader(TextRecord record) {
    if (header.isEmpty()
        || record.width() != header.size()
        || !record.text().contains(header.get(header.size() - 1).replace("\"", "\"\""))) {
      return false;
    }
    List<String> cells = record.cells();
    return width > 1
        && IntStream.range(0, cells.size())
            .allMatch(i -> cells.get(i).replace("\ufeff", "").equals(header.get(i)));
  }

  /**
   * Whether a record has numbers beside a word for a total, or nothing but numbers after a blank.
   */
  boolean mayBeTotal(TextRecord record) {
    List<String> filled = record.cells().stream().filter(cell -> !cell.isBlank()).toList();
    return filled.stream().anyMatch(Layout::isValue)
        && (TOTAL.matcher(filled.get(0)).matches()
            || (record.cells().get(0).isBlank() && filled.stream().allMatch(Layout::isValue)));
  }

  /** Whether a record among the last of a file is a note, or a total that could not be a row. */
  boolean isFooter(TextRecord record, boolean afterBlankOrNote) {
    List<String> cells = record.cells();
    List<String> filled = cells.stream().filter(cell -> !cell.isBlank()).toList();
    if (filled.isEmpty() || record.unclosed() || width == 1) {
      return false;
    }
    String label = filled.get(0);
    if (TOTAL.matcher(label).matches() && filled.stream().skip(1).allMatch(Layout::isValue)) {
      return (valueColumns.get(0) && !cells.get(0).isBlank())
          || afterBlankOrNote
          || label.strip().matches("(?i)grand totals?:?|\\pL+:")
          || (filled.size() < width && !label.strip().contains(" "));
    }
    if (isValue(label) || cells.get(0).isBlank()) {
      return false;
    }
    boolean sparse = filled.size() == 1 || record.width() * 2 <= width;
    boolean prose = label.strip().split(" ").length > 3;
    // In the full width and straight after the rows, a short text such as "Report" is one of them.
    boolean apart =
        afterBlankOrNote
            || record.width() < width
            || valueColumns.get(0)
            || prose
            || label.contains(": ");
    return sparse
        && apart
        && (NOTE.matcher(label).matches()
            || (filled.size() == 1
                && (afterBlankOrNote
                    ? prose || record.width() == 1 || valueColumns.get(0)
                    : prose && valueColumns.get(0))));
  }

  private static boolean isTitle(
      TextRecord record, int filled, int usualWidth, int usualFill, TextRecord next) {
    if (record.text().startsWith("#") && record.width() != usualWidth) {
      return true;
    }
    if (record.width() < usualWidth) {
      return filled == 1
          || filled * 2 <= usualFill
          || (next.width() == usualWidth
              && next.cells().stream().noneMatch(Layout::isValue)
              && next.filled() == usualWidth
              && filled < usualWidth - 1);
    }
    if (record.width() > usualWidth) {
      return filled <= 2 && filled < usualFill;
    }
    boolean namesFollow =
        next.filled() > filled
            && next.cells().stream().filter(Layout::isValue).count() * 2 < next.filled();
    return (filled == 1
            && (usualFill > 2
                || (usualFill == 2 && namesFollow && !record.cells().get(0).isBlank())))
        || (filled * 2 < usualFill && (namesFollow || next.filled() * 2 < usualFill));
  }

  private static boolean isHeader(
      List<String> names, List<List<String>> rows, List<Boolean> values) {
    List<Integer> typed =
        IntStream.range(0, names.size())
            .filter(i -> values.get(i) && !names.get(i).isBlank())
            .boxed()
            .toList();
    if (typed.isEmpty()) {
      return rows.size() < 10
          || IntStream.range(0, names.size())
                      .filter(
                          i ->
                              rows.stream()
                                      .filter(
                                          row ->
                                              i < row.size()
                                                  && !row.get(i).isBlank()
                                                  && row.get(i).equals(names.get(i)))
                                      .count()
                                  > 2)
                      .count()
                  * 2
              <= names.size();
    }
    if (typed.stream()
        .anyMatch(i -> !isValue(names.get(i)) && !names.get(i).matches("(?i)n/?a|null|\\?|-"))) {
      return true;
    }
    // Years or days across the top are names, unless the cells below are such values too.
    String period = "(19|20)\\d\\d([-/]\\d\\d){0,2}|\\d\\d?/\\d\\d?/\\d{2,4}";
    boolean periods =
        typed.stream()
            .allMatch(
                i ->
                    names.get(i).matches(period)
                        && rows.stream()
                                    .filter(row -> i < row.size() && row.get(i).matches(period))
                                    .count()
                                * 2
                            < rows.size());
    return periods
        || (typed.size() > 2
            && typed.stream().allMatch(i -> names.get(i).equals(String.valueOf(i))));
  }

  private static boolean isMostlyValues(List<List<String>> rows, int column) {
    int filled = 0;
    int values = 0;
    for (List<String> row : rows) {
      if (filled < 20 && column < row.size() && !row.get(column).isBlank()) {
        filled++;
        values += isValue(row.get(column)) ? 1 : 0;
      }
    }
    return values * 4 > filled * 3;
  }

  static boolean isValue(String cell) {
    return cell.length() < 40 && VALUE.matcher(cell).matches();
  }

  private static int commonest(List<Integer> numbers) {
    Map<Integer, Integer> counts = new TreeMap<>(Comparator.reverseOrder());
    numbers.forEach(number -> counts.merge(number, 1, Integer::sum));
    return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }
}
