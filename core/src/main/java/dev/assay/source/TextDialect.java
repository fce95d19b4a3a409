package dev.assay.source;

import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * How cells are told apart.
 *
 * @param backslashes whether a backslash escapes a quote inside quotes
 * @param spaced whether a space follows each delimiter, and is no part of the cell
 */
record TextDialect(char delimiter, char quote, boolean backslashes, boolean spaced) {
  TextDialect(char delimiter, char quote, boolean backslashes) {
    this(delimiter, quote, backslashes, false);
  }

  static final TextDialect STANDARD = new TextDialect(',', '"', false);
  private static final int LINES_TRIED = 200;

  /** The dialect under which the start of a file makes the most even table. */
  static TextDialect of(String head, ReadOptions options) throws IOException {
    char quote = options.quote().orElse('"');
    boolean stated = head.matches("(?is)\"?sep=.\"?[\r\n].*");
    String delimiters =
        options
            .delimiter()
            .map(String::valueOf)
            .orElse(
                stated ? head.substring(head.indexOf('=') + 1, head.indexOf('=') + 2) : "\t;|,");
    TextDialect best = new TextDialect(delimiters.charAt(delimiters.length() - 1), quote, false);
    double bestScore = 0;
    for (int delimiter : delimiters.chars().toArray()) {
      for (int backslashes = 0;
          backslashes <= (head.contains("\\" + quote) ? 1 : 0);
          backslashes++) {
        TextDialect dialect = new TextDialect((char) delimiter, quote, backslashes == 1);
        double score = head.indexOf(delimiter) < 0 ? 0 : dialect.evenness(head);
        if (score > bestScore) {
          best = dialect;
          bestScore = score;
        }
      }
    }
    // A mark that only some values hold is no delimiter: the file has one column.
    return bestScore == 0 && delimiters.length() > 1 && head.indexOf(',') >= 0
        ? new TextDialect('\u001f', quote, false)
        : best.withSpaces(head);
  }

  private TextDialect withSpaces(String head) throws IOException {
    if (!head.contains(delimiter + " ")) {
      return this;
    }
    List<TextRecord> records =
        new Records(new StringReader(head), this, "")
            .take(LINES_TRIED).stream()
                .filter(record -> record.width() > 1 && !record.isBlank())
                .toList();
    Pattern unspaced = Pattern.compile(Pattern.quote(String.valueOf(delimiter)) + "[^ ]");
    Pattern inQuotes =
        Pattern.compile(
            Pattern.quote(String.valueOf(quote))
                + "(?s:.*?)"
                + Pattern.quote(String.valueOf(quote)));
    boolean always =
        records.size() > 1
            && records.stream()
                .noneMatch(
                    record ->
                        unspaced.matcher(inQuotes.matcher(record.text()).replaceAll("x")).find());
    return new TextDialect(delimiter, quote, backslashes, always);
  }

  String describe() {
    return switch (delimiter) {
          case ',' -> "comma-separated text";
          case ';' -> "semicolon-separated text";
          case '\t' -> "tab-separated text";
          case '|' -> "pipe-separated text";
          case '\u001f' -> "text of one column";
          default -> "text separated by '" + delimiter + "'";
        }
        + (spaced ? " with a space before each cell" : "");
  }

  private double evenness(String head) throws IOException {
    List<TextRecord> records =
        new Records(new StringReader(head), this, "")
            .take(LINES_TRIED).stream().filter(record -> !record.text().isBlank()).toList();
    Map<Integer, Integer> widths = new TreeMap<>();
    int flawed = 0;
    int quoted = 0;
    for (TextRecord record : records) {
      widths.merge(record.width(), 1, Integer::sum);
      flawed += record.isFlawed() ? 1 : 0;
      quoted +=
          record.text().indexOf(quote) >= 0 && record.text().contains("" + delimiter + quote)
              ? 1
              : 0;
    }
    double best = 0;
    for (Map.Entry<Integer, Integer> entry : widths.entrySet()) {
      int width = entry.getKey();
      double share = (double) entry.getValue() / records.size();
      boolean leads = records.get(0).width() == width;
      TextRecord first =
          records.stream().filter(record -> record.width() == width).findFirst().orElseThrow();
      // Below a lone name, 1,5 and "Smith, John" are values, whereas names would mean a title
      // above.
      boolean valuesOfOneColumn =
          !leads
              && width <= 3
              && (records.get(0).width() == 1
                  && (share < 0.5 || (delimiter == ',' && first.text().matches(".*\\d.*|.*, .*"))));
      if (width > 1 && !valuesOfOneColumn) {
        best =
            Math.max(
                best,
                share
                    + (leads ? 0.3 : 0)
                    + Math.min(width, 10) * (delimiter == ',' ? 0.01 : 0.02)
                    + (delimiter == ',' ? 0 : 0.05 * share)
                    + (quoted > 0 ? 0.02 : 0)
                    - 0.5 * flawed / records.size());
      }
    }
    return best;
  }
}
