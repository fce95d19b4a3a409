package dev.assay.source.text;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import dev.assay.source.TextPart;
import dev.assay.source.layout.RawRows;
import dev.assay.source.text.TextLines.PhysicalLine;
import dev.assay.source.text.TextRecord.Quotes;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where each record ends, so that one stray quote costs one line rather than the rest of the
 * file. The CSV library then splits the records into cells.
 */
final class TextRecords implements RawRows {
  private static final int MOST_LINES = 20_000;

  private final TextDialect dialect;
  private final TextLines lines;
  private final CsvReader.CsvReaderBuilder splitter;
  private @Nullable String lineEnd;
  private boolean standard = true;

  /** The table's width once it is known. A record of many lines and more cells is not believed. */
  private int expectedWidth;

  private int lastWidth;

  TextRecords(Reader in, TextDialect dialect, String file) {
    lines = new TextLines(in, file);
    this.dialect = dialect;
    splitter =
        CsvReader.builder()
            .fieldSeparator(dialect.delimiter())
            .quoteCharacter(dialect.quote())
            .skipEmptyLines(false);
  }

  TextDialect dialect() {
    return dialect;
  }

  /** Whether the records so far follow RFC 4180, with one kind of line end. */
  boolean isStandard() {
    return standard && !dialect.rewritesAnyLine();
  }

  @Override
  public void expectWidth(int width) {
    expectedWidth = width;
  }

  @Override
  public @Nullable TextRecord next() throws IOException {
    PhysicalLine line = lines.next();
    if (line == null) {
      return null;
    }
    String text = line.text();
    if (dialect.rewritesAnyLine() || text.indexOf(dialect.quote()) >= 0) {
      return quoted(line);
    }
    return record(line, line, text, text, delimiters(text) + 1, Quotes.STANDARD);
  }

  private TextRecord record(
      PhysicalLine first,
      PhysicalLine last,
      String text,
      String rewritten,
      int width,
      Quotes quotes) {
    lastWidth = width;
    lineEnd = lineEnd == null ? last.end() : lineEnd;
    standard &=
        quotes == Quotes.STANDARD
            && last.end().length() < 3
            && (last.end().isEmpty() || last.end().equals(lineEnd));
    return new TextRecord(
        first.number(), text, rewritten, width, quotes, !last.end().isEmpty(), this);
  }

  private int delimiters(String text) {
    int count = 0;
    for (int i = text.indexOf(dialect.delimiter());
        i >= 0;
        i = text.indexOf(dialect.delimiter(), i + 1)) {
      count++;
    }
    return count;
  }

  List<String> split(String record) {
    return splitter
        .build(CsvRecordHandler.of(limits -> limits.maxFields(Integer.MAX_VALUE)), record)
        .iterator()
        .next()
        .getFields();
  }

  private TextRecord quoted(PhysicalLine first) throws IOException {
    QuoteScanner scan = new QuoteScanner(dialect);
    scan.read("", first.text());
    boolean strayAtFirst = scan.quotes() == Quotes.STRAY;
    List<PhysicalLine> later = new ArrayList<>(0);
    PhysicalLine last = first;
    for (PhysicalLine next;
        scan.isOpen() && mayGrow(first, later, scan) && (next = lines.next()) != null;
        last = next) {
      scan.read(last.end(), next.text());
      later.add(next);
    }
    boolean doubtful =
        !later.isEmpty()
            && (scan.quotes() == Quotes.STRAY
                || (expectedWidth > 0 && scan.width() > expectedWidth)
                || swallowsRows(first, later));
    if (scan.isOpen() || doubtful) {
      lines.putBack(later);
      return strayAtFirst || isWholeBetweenTabs(first)
          ? literal(first)
          : record(first, first, first.text(), first.text(), 1, Quotes.UNCLOSED);
    }
    return record(
        first, last, joined(first, later), scan.standard().toString(), scan.width(), scan.quotes());
  }

  /** Writers of tab-separated text seldom quote, so in a whole row a lone quote is only text. */
  private boolean isWholeBetweenTabs(PhysicalLine line) {
    return dialect.delimiter() == '\t'
        && !line.end().isEmpty()
        && delimiters(line.text()) == (expectedWidth > 0 ? expectedWidth : lastWidth) - 1;
  }

  /** A comment ends with its line, whatever quotes it has. */
  private static boolean mayGrow(PhysicalLine first, List<PhysicalLine> later, QuoteScanner scan) {
    return later.size() < MOST_LINES
        && scan.standard().length() < TextPart.LONGEST_LINE
        && (later.isEmpty() || scan.quotes() != Quotes.STRAY)
        && !first.text().startsWith("# ");
  }

  private static String joined(PhysicalLine first, List<PhysicalLine> later) {
    if (later.isEmpty()) {
      return first.text();
    }
    StringBuilder text = new StringBuilder(first.text());
    for (int i = 0; i < later.size(); i++) {
      text.append((i == 0 ? first : later.get(i - 1)).end()).append(later.get(i).text());
    }
    return text.toString();
  }

  /**
   * Whether each line is a whole row by itself, as between an opening quote and a later inch mark.
   */
  private boolean swallowsRows(PhysicalLine first, List<PhysicalLine> later) {
    return expectedWidth > 2
        && later.size() > 1
        && Stream.concat(Stream.of(first), later.stream())
            .allMatch(line -> delimiters(line.text()) == expectedWidth - 1);
  }

  /** A line such as {@code "Big" Joe,7}, whose quotes are only text. */
  private TextRecord literal(PhysicalLine line) {
    char quote = dialect.quote();
    String[] cells = line.text().split(Pattern.quote(String.valueOf(dialect.delimiter())), -1);
    boolean balanced =
        Arrays.stream(cells)
            .allMatch(cell -> cell.chars().filter(c -> c == quote).count() % 2 == 0);
    String rewritten =
        Arrays.stream(cells)
            .map(
                cell ->
                    cell.length() > 1
                            && cell.charAt(0) == quote
                            && cell.indexOf(quote, 1) == cell.length() - 1
                        ? cell
                        : dialect.punctuation().quoted(cell))
            .collect(joining(String.valueOf(dialect.delimiter())));
    return record(
        line,
        line,
        line.text(),
        rewritten,
        cells.length,
        balanced || isWholeBetweenTabs(line) ? Quotes.STRAY : Quotes.UNCLOSED);
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
