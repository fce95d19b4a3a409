package dev.assay.source;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where each record ends, so that one stray quote costs one line rather than the rest of the
 * file. The CSV library then splits the records into cells.
 */
final class Records {
  static final int LONGEST = 8 << 20;
  private static final int MOST_LINES = 20_000;

  /** A physical line, and the line end after it. */
  private record Line(long number, String text, String end) {}

  final TextDialect dialect;
  private final Reader in;
  private final String file;
  private final char[] buffer = new char[1 << 14];
  private final Deque<Line> unread = new ArrayDeque<>();
  private final Feed feed = new Feed();
  private @Nullable Iterator<CsvRecord> splitter;
  private int at;
  private int limit;
  private long lines;

  /**
   * The table's width once it is known. A record of many lines and another width is not believed.
   */
  int expectedWidth;

  Records(Reader in, TextDialect dialect, String file) {
    this.in = in;
    this.dialect = dialect;
    this.file = file;
  }

  List<TextRecord> take(int most) throws IOException {
    List<TextRecord> records = new ArrayList<>();
    for (TextRecord record; records.size() < most && (record = next()) != null; ) {
      records.add(record);
    }
    return records;
  }

  @Nullable TextRecord next() throws IOException {
    Line first = line();
    if (first == null) {
      return null;
    }
    String text = first.text();
    if (dialect.spaced() || text.indexOf(dialect.quote()) >= 0) {
      return quoted(first);
    }
    int width = 1;
    for (int i = text.indexOf(dialect.delimiter());
        i >= 0;
        i = text.indexOf(dialect.delimiter(), i + 1)) {
      width++;
    }
    return new TextRecord(
        first.number(), text, text, width, false, !first.end().isEmpty(), false, this);
  }

  List<String> split(String standard) {
    feed.pending = new StringReader(standard + "\n");
    if (splitter == null) {
      splitter =
          CsvReader.builder()
              .fieldSeparator(dialect.delimiter())
              .quoteCharacter(dialect.quote())
              .skipEmptyLines(false)
              .allowExtraFields(true)
              .allowMissingFields(true)
              .ofCsvRecord(feed)
              .iterator();
    }
    return splitter.next().getFields();
  }

  private TextRecord quoted(Line first) throws IOException {
    Quoting scan = new Quoting(dialect);
    List<Line> later = new ArrayList<>(0);
    Line line = first;
    scan.read(first.text());
    boolean strayAtFirst = scan.strays > 0;
    while (scan.open && later.size() < MOST_LINES && scan.standard.length() < LONGEST) {
      Line next = line();
      if (next == null) {
        break;
      }
      scan.standard.append(line.end());
      scan.read(next.text());
      later.add(next);
      line = next;
    }
    boolean doubtful =
        !later.isEmpty()
            && (scan.strays > 0
                || (expectedWidth > 0 && scan.width > expectedWidth)
                || swallowsRows(first, later));
    if (scan.open || doubtful) {
      for (int i = later.size() - 1; i >= 0; i--) {
        unread.push(later.get(i));
      }
      return strayAtFirst
          ? literal(first)
          : new TextRecord(
              first.number(),
              first.text(),
              first.text(),
              1,
              true,
              !first.end().isEmpty(),
              false,
              this);
    }
    StringBuilder text = new StringBuilder(first.text());
    for (int i = 0; i < later.size(); i++) {
      text.append((i == 0 ? first : later.get(i - 1)).end()).append(later.get(i).text());
    }
    return new TextRecord(
        first.number(),
        text.toString(),
        scan.standard.toString(),
        scan.width,
        false,
        !line.end().isEmpty(),
        scan.strays > 0,
        this);
  }

  /**
   * Whether each line is a whole row by itself, as between an opening quote and a later inch mark.
   */
  private boolean swallowsRows(Line first, List<Line> later) {
    return expectedWidth > 2
        && later.size() > 1
        && Stream.concat(Stream.of(first), later.stream())
            .allMatch(
                line ->
                    line.text().chars().filter(c -> c == dialect.delimiter()).count()
                        == expectedWidth - 1);
  }

  /** A line such as {@code "Big" Joe,7}, whose quotes are only text. */
  private TextRecord literal(Line line) {
    String quote = String.valueOf(dialect.quote());
    String[] cells = line.text().split(Pattern.quote(String.valueOf(dialect.delimiter())), -1);
    boolean balanced =
        Arrays.stream(cells)
            .allMatch(cell -> cell.chars().filter(c -> c == dialect.quote()).count() % 2 == 0);
    String standard =
        Arrays.stream(cells)
            .map(
                cell ->
                    cell.matches(quote + "[^" + quote + "]*" + quote)
                        ? cell
                        : quote + cell.replace(quote, quote + quote) + quote)
            .collect(joining(String.valueOf(dialect.delimiter())));
    return new TextRecord(
        line.number(),
        line.text(),
        standard,
        cells.length,
        !balanced,
        !line.end().isEmpty(),
        true,
        this);
  }

  private @Nullable Line line() throws IOException {
    if (!unread.isEmpty()) {
      return unread.pop();
    }
    String text = "";
    while (fill()) {
      int start = at;
      while (at < limit && buffer[at] != '\n' && buffer[at] != '\r') {
        at++;
      }
      text =
          text.isEmpty()
              ? new String(buffer, start, at - start)
              : text.concat(new String(buffer, start, at - start));
      if (text.length() > LONGEST) {
        throw new AssayException(
            new Place(file, (int) lines + 1, 0),
            "The line is longer than 8 million characters, which is the limit. Check that this is a table.");
      }
      if (at < limit) {
        String end = buffer[at++] == '\n' ? "\n" : fill() && buffer[at] == '\n' ? "\r\n" : "\r";
        at += end.length() - 1;
        return new Line(++lines, text, end);
      }
    }
    return text.isEmpty() || text.equals("\u001a") ? null : new Line(++lines, text, "");
  }

  private boolean fill() throws IOException {
    if (at == limit) {
      limit = Math.max(0, in.read(buffer));
      at = 0;
    }
    return at < limit;
  }

  /** Follows the quotes of one record, and rewrites any that are not standard. */
  private static final class Quoting {
    final StringBuilder standard = new StringBuilder();
    final TextDialect dialect;
    boolean open;
    int width = 1;
    int strays;

    Quoting(TextDialect dialect) {
      this.dialect = dialect;
    }

    void read(String line) {
      for (int at = 0; at < line.length(); ) {
        at = open ? inside(line, at) : cell(line, at);
      }
    }

    private int cell(String line, int start) {
      int first = afterSpaces(line, start);
      if (first < line.length() && line.charAt(first) == dialect.quote()) {
        open = true;
        standard.append(dialect.quote());
        return first + 1;
      }
      int end = line.indexOf(dialect.delimiter(), start);
      String cell =
          line.substring(
              dialect.spaced() && start > 0 && first > start ? start + 1 : start,
              end < 0 ? line.length() : end);
      String quote = String.valueOf(dialect.quote());
      standard.append(
          cell.contains(quote) ? quote + cell.replace(quote, quote + quote) + quote : cell);
      return past(line, end < 0 ? line.length() : end);
    }

    private int inside(String line, int start) {
      char quote = dialect.quote();
      for (int at = start; at < line.length(); at++) {
        char c = line.charAt(at);
        char next = at + 1 < line.length() ? line.charAt(at + 1) : '\n';
        if (c == '\\' && dialect.backslashes() && (next == quote || next == '\\')) {
          standard.append(next == quote ? "" + quote + quote : "\\");
          at++;
        } else if (c != quote) {
          standard.append(c);
        } else if (next == quote) {
          standard.append(quote).append(quote);
          at++;
        } else {
          int after = afterSpaces(line, at + 1);
          if (after == line.length() || line.charAt(after) == dialect.delimiter()) {
            open = false;
            standard.append(quote);
            return past(line, after);
          }
          strays++;
          standard.append(quote).append(quote);
        }
      }
      return line.length();
    }

    private int afterSpaces(String line, int start) {
      int at = start;
      while (at < line.length() && line.charAt(at) == ' ' && dialect.delimiter() != ' ') {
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

  /** Hands the CSV library one record at a time. */
  private static final class Feed extends Reader {
    Reader pending = Reader.nullReader();

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
      return pending.read(into, offset, length);
    }

    @Override
    public void close() {}
  }
}
