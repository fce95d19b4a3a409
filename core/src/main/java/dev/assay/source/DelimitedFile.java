package dev.assay.source;

import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.report.Figures;
import dev.assay.sql.tree.Column;
import dev.assay.sql.type.Type;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a whole file of delimited text in Java, and writes its rows to a tidy copy. */
final class DelimitedFile {
  static final int HEAD_RECORDS = 120;
  private static final int TAIL_RECORDS = 25;
  private final InputFile file;
  private final Account account;
  private final Layout layout;
  private final TextDialect dialect;
  private final Writer out;

  /**
   * The columns that have no name, and so far no value: spacers, and what a trailing delimiter
   * makes.
   */
  private final BitSet unused = new BitSet();

  private DelimitedFile(InputFile file, Layout layout, TextDialect dialect, Writer out) {
    this.file = file;
    this.layout = layout;
    this.dialect = dialect;
    this.out = out;
    account = new Account(file.name());
    unused.set(0, layout.width());
    for (int i = 0; i < layout.header().size(); i++) {
      unused.set(i, layout.header().get(i).isBlank());
    }
  }

  static Part read(InputFile file, ReadOptions options, Scratch scratch) throws IOException {
    Charset charset = Encodings.of(file, options);
    try {
      return read(
          file, options, scratch, charset, TextDialect.of(head(file, charset, options), options));
    } catch (CharacterCodingException e) {
      throw new AssayException(
          file.name()
              + " is not all "
              + charset
              + " text. Name its encoding with the encoding option, or save it as UTF-8.",
          e);
    }
  }

  static Part read(
      InputFile file, ReadOptions options, Scratch scratch, Charset charset, TextDialect dialect)
      throws IOException {
    Path copy = scratch.file("csv");
    try (Reader in = Encodings.open(file, charset);
        Writer out = Files.newBufferedWriter(copy)) {
      Records records = new Records(in, dialect, file.name());
      List<TextRecord> head = records.take(HEAD_RECORDS + options.skip().orElse(0));
      requireNarrow(file, head);
      DelimitedFile reader = new DelimitedFile(file, Layout.of(head, options), dialect, out);
      records.expectedWidth = reader.layout.width();
      reader.copy(head, records, copy);
      return reader.part(copy, charset);
    }
  }

  static void requireNarrow(InputFile file, List<TextRecord> head) {
    for (TextRecord record : head) {
      if (record.width() > Layout.MOST_COLUMNS) {
        throw new AssayException(
            new Place(file.name(), (int) record.line(), 0),
            "The line has "
                + Figures.count(record.width(), "cell")
                + ", and the limit is 10,000 columns. Split the table, or set the delimiter option.");
      }
    }
  }

  private static String head(InputFile file, Charset charset, ReadOptions options)
      throws IOException {
    try (BufferedReader in = Encodings.open(file, charset)) {
      for (int i = 0; i < options.skip().orElse(0) && in.ready(); i++) {
        in.readLine();
      }
      char[] head = new char[(int) Math.min(1 << 18, file.bytes() + 1)];
      String text = new String(head, 0, Math.max(0, in.read(head)));
      if (text.chars().filter(c -> c == 0).count() * 20 > text.length()) {
        throw new AssayException(
            file.name()
                + " does not look like text. If it is, name its encoding with the encoding option.");
      }
      return text;
    }
  }

  private void copy(List<TextRecord> head, Records records, Path copy) throws IOException {
    for (TextRecord record : head.subList(0, layout.start())) {
      if (record.isBlank()) {
        account.blank++;
      } else {
        account.decoration(record.line(), "title", record.text());
      }
    }
    Deque<TextRecord> held =
        new ArrayDeque<>(
            head.subList(
                Math.min(head.size(), layout.start() + (layout.header().isEmpty() ? 0 : 1)),
                head.size()));
    for (TextRecord record = records.next(); record != null; record = records.next()) {
      held.add(record);
      while (held.size() > TAIL_RECORDS) {
        body(held.pop());
      }
    }
    List<TextRecord> tail = List.copyOf(held);
    int end = endOfRows(layout, tail);
    for (int i = 0; i < tail.size(); i++) {
      TextRecord record = tail.get(i);
      if (i < end - 1 || (i == end - 1 && !isTotal(record, copy))) {
        body(record);
      } else if (record.isBlank()) {
        account.blank++;
      } else {
        account.decoration(record.line(), "footer", record.text());
      }
    }
  }

  private boolean isTotal(TextRecord last, Path copy) throws IOException {
    if (!layout.mayBeTotal(last)) {
      return false;
    }
    out.flush();
    try (Reader rows = Files.newBufferedReader(copy)) {
      return Totals.addUp(
          last,
          new Records(
              rows, new TextDialect(dialect.delimiter(), dialect.quote(), false), file.name()));
    }
  }

  /** The index from which the last records are all blank or footers. */
  static int endOfRows(Layout layout, List<TextRecord> tail) {
    int end = tail.size();
    boolean afterBreak = false;
    for (int i = 0; i < tail.size(); i++) {
      boolean outside = tail.get(i).isBlank() || layout.isFooter(tail.get(i), afterBreak);
      end = outside ? Math.min(end, i) : tail.size();
      afterBreak = outside;
    }
    return end;
  }

  private void body(TextRecord record) throws IOException {
    int width = layout.width();
    if (record.isBlank() && width > 1) {
      account.blank++;
    } else if (record.unclosed()) {
      account.damaged(
          record.line(),
          record.ended() ? "a quote is never closed" : "cut off inside quotes",
          record.text());
    } else if (layout.repeatsHeader(record)) {
      account.decoration(record.line(), "repeated header", record.text());
    } else if (record.width() > width
        && record.cells().stream().skip(width).anyMatch(cell -> !cell.isBlank())) {
      account.damaged(
          record.line(), record.width() + " cells where the table has " + width, record.text());
    } else if (record.width() < usedWidth()
        && !record.ended()
        && account.padded * 10 <= account.rows) {
      account.damaged(
          record.line(),
          "cut off after " + record.width() + " of " + width + " cells",
          record.text());
    } else {
      row(record);
    }
  }

  private void row(TextRecord record) throws IOException {
    int width = layout.width();
    if (!unused.isEmpty()) {
      List<String> cells = record.cells();
      for (int i = 0; i < cells.size(); i++) {
        if (!cells.get(i).isBlank()) {
          unused.clear(i);
        }
      }
    }
    account.padded += record.width() < usedWidth() ? 1 : 0;
    account.row(record.line(), width, () -> cells(record, width));
    String delimiter = String.valueOf(dialect.delimiter());
    String quote = String.valueOf(dialect.quote());
    out.write(
        record.width() <= width
            ? record.standard()
            : record.cells().stream()
                .limit(width)
                .map(
                    cell ->
                        cell.isEmpty() || dialect.quote() == ReadOptions.NO_QUOTE
                            ? cell
                            : quote + cell.replace(quote, quote + quote) + quote)
                .collect(joining(delimiter)));
    // One spare cell keeps a row whose only value is NULL from being an empty line.
    out.write(delimiter.repeat(1 + Math.max(0, width - record.width())));
    out.write('\n');
  }

  static List<@Nullable String> cells(TextRecord record, int width) {
    @Nullable String[] cells = new String[width];
    List<String> written = record.cells();
    for (int i = 0; i < Math.min(width, written.size()); i++) {
      cells[i] = written.get(i).isEmpty() ? null : written.get(i);
    }
    return Arrays.asList(cells);
  }

  static List<Column> columns(Layout layout, int width) {
    return Layout.distinct(layout.header(), width).stream()
        .map(name -> new Column(name, Type.STRING))
        .toList();
  }

  private int usedWidth() {
    return unused.previousClearBit(layout.width() - 1) + 1;
  }

  private Part part(Path copy, Charset charset) {
    List<Column> all = columns(layout, layout.width());
    List<Integer> positions =
        IntStream.range(0, usedWidth())
            .filter(i -> !unused.get(i) || layout.header().isEmpty())
            .boxed()
            .toList();
    List<Column> columns = positions.stream().map(all::get).toList();
    List<String> renamed =
        positions.stream()
            .filter(
                i ->
                    !layout.header().isEmpty()
                        && (i >= layout.header().size()
                            || !layout.header().get(i).strip().equals(all.get(i).name())))
            .map(i -> all.get(i).name())
            .toList();
    if (columns.size() < usedWidth()) {
      account.notices.add(
          "In "
              + file.name()
              + ", "
              + Figures.count(usedWidth() - columns.size(), "column has", "columns have")
              + " neither a name nor a value, and are left out.");
    }
    if (layout.header().isEmpty() && !columns.isEmpty()) {
      account.notices.add(
          file.name()
              + " has no header, so its columns are column_1 and so on. If its first line holds names, set header to true.");
    }
    if (!renamed.isEmpty()) {
      account.notices.add(
          "In "
              + file.name()
              + ", blank, repeated or broken column names became "
              + Figures.list(renamed, 5)
              + ".");
    }
    if (!layout.header().isEmpty() && columns.size() > layout.header().size()) {
      account.notices.add(
          "The header of "
              + file.name()
              + " is shorter than its rows, and was taken to name their first cells. If it names the last, add a delimiter at its start.");
    }
    if (!charset.name().startsWith("UTF")) {
      account.notices.add(
          file.name()
              + " was read as "
              + charset
              + ". If its letters look wrong, set the encoding option.");
    }
    return new Part(
        file,
        copy,
        new TextDialect(dialect.delimiter(), dialect.quote(), false),
        0,
        layout.width() + 1,
        columns,
        positions,
        dialect.describe() + ", " + charset,
        account.sample,
        account.rows,
        account);
  }
}
