package dev.assay.source.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows the quotes of one record, line by line, and rewrites any that are not standard. */
final class QuoteScanner {
  /** Spreadsheets keep the zeros of {@code ="007"}, which may itself stand in quotes. */
  private static final Pattern FORMULA = Pattern.compile("=\"([^\"]*)\"|\"=\"\"([^\"]*)\"\"\"");

  private final StringBuilder standard = new StringBuilder();
  private final TextDialect dialect;
  private boolean open;
  private boolean stray;
  private boolean unusual;

  /** Whether a quote that is only text has opened inside the cell. */
  private boolean inner;

  private int width = 1;

  QuoteScanner(TextDialect dialect) {
    this.dialect = dialect;
  }

  /** Reads a line, which follows this line end if it is not the first. */
  void read(String lineEnd, String line) {
    standard.append(lineEnd);
    for (int at = 0; at < line.length(); ) {
      at = open ? inside(line, at) : cell(line, at);
    }
  }

  boolean isOpen() {
    return open;
  }

  int width() {
    return width;
  }

  CharSequence standard() {
    return standard;
  }

  TextRecord.Quotes quotes() {
    return stray
        ? TextRecord.Quotes.STRAY
        : unusual ? TextRecord.Quotes.UNUSUAL : TextRecord.Quotes.STANDARD;
  }

  private int cell(String line, int start) {
    int first = afterSpaces(line, start);
    if (dialect.quote() == '"'
        && (line.startsWith("=\"", first) || line.startsWith("\"=\"\"", first))) {
      Matcher formula = FORMULA.matcher(line).region(first, line.length());
      if (formula.lookingAt() && endsCell(line, formula.end())) {
        unusual = true;
        standard.append('"').append(formula.group(formula.group(1) == null ? 2 : 1)).append('"');
        return past(line, formula.end());
      }
    }
    if (first < line.length() && line.charAt(first) == dialect.quote()) {
      open = true;
      inner = false;
      unusual |= first > start;
      standard.append(dialect.quote());
      return first + 1;
    }
    int closing =
        dialect.singlyToo() && line.startsWith("'", first) ? line.indexOf('\'', first + 1) : -1;
    if (closing > 0 && endsCell(line, closing + 1)) {
      unusual = true;
      standard.append(dialect.punctuation().quoted(line.substring(first + 1, closing)));
      return past(line, closing + 1);
    }
    int found = line.indexOf(dialect.delimiter(), start);
    int end = found < 0 ? line.length() : found;
    String cell =
        line.substring(dialect.spaced() && start > 0 && first > start ? start + 1 : start, end);
    standard.append(cell.indexOf(dialect.quote()) >= 0 ? dialect.punctuation().quoted(cell) : cell);
    return past(line, end);
  }

  private int inside(String line, int start) {
    char quote = dialect.quote();
    for (int at = start; at < line.length(); at++) {
      char c = line.charAt(at);
      char next = at + 1 < line.length() ? line.charAt(at + 1) : '\n';
      if (c == '\\' && dialect.backslashes() && (next == quote || next == '\\')) {
        standard.append(next == quote ? "" + quote + quote : "\\");
        unusual = true;
        at++;
      } else if (c != quote) {
        standard.append(c);
      } else if (next == quote && !(inner && endsCell(line, at + 2))) {
        standard.append(quote).append(quote);
        at++;
      } else {
        int after = afterSpaces(line, at + 1);
        if (endsCell(line, after)) {
          open = false;
          unusual |= after > at + 1;
          standard.append(quote);
          return past(line, after);
        }
        stray = true;
        inner = !inner;
        standard.append(quote).append(quote);
      }
    }
    return line.length();
  }

  private boolean endsCell(String line, int at) {
    return at == line.length() || line.charAt(at) == dialect.delimiter();
  }

  private int afterSpaces(String line, int start) {
    int at = start;
    while (at < line.length()
        && (line.charAt(at) == ' ' || line.charAt(at) == '\t')
        && line.charAt(at) != dialect.delimiter()) {
      at++;
    }
    return at;
  }

  private int past(String line, int end) {
    if (end < line.length()) {
      width++;
      standard.append(dialect.delimiter());
    }
    return end + 1;
  }
}
