package dev.assay.source.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.source.ReadOptions;
import dev.assay.source.Sample;
import dev.assay.source.TextPart;
import dev.assay.source.file.InputFile;
import dev.assay.source.layout.Grid;
import dev.assay.source.layout.LineTally;
import dev.assay.source.layout.PlainTable;
import dev.assay.spelling.SerialDates.DayZero;
import dev.assay.sql.tree.Column;
import dev.assay.sql.type.Type;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Judges large files from their ends and a few places between. If those are tidy, DuckDB reads the
 * file itself, strictly. Any flaw that it or {@link ByteChecks} meets has the file read in full.
 */
public final class TidyFiles {
  private static final int MOST_COLUMNS = 5000;
  private static final int PLACES = 16;
  private static final int HEAD_RECORDS = 120;
  private static final int TAIL_RECORDS = 3;

  private record Known(
      TextDialect dialect,
      PlainTable table,
      List<Column> columns,
      List<Integer> positions,
      ReadOptions layout) {
    int width() {
      return columns.size();
    }

    boolean isTidy(TextRecord record) {
      return record.isStandard() && table.isTidy(record);
    }
  }

  private final ReadOptions options;

  /** The files of one feed share their first line, and so their layout. */
  private final Map<String, Known> byFirstLine = new HashMap<>();

  public TidyFiles(ReadOptions options) {
    this.options = options;
  }

  /** The file as DuckDB can read it, with its share of the sample; null if it is not tidy. */
  public @Nullable TextPart part(InputFile file, double shareOfSample) throws IOException {
    if (!options.encoding().orElse(UTF_8).equals(UTF_8)
        || file.path().toString().chars().anyMatch(c -> "*?[\\".indexOf(c) >= 0)) {
      return null;
    }
    String start = text(file, 0, 2048);
    String firstLine = start.substring(0, start.indexOf('\n') + 1);
    Known known = byFirstLine.containsKey(firstLine) ? byFirstLine.get(firstLine) : judge(file);
    // Testing rows in the engine takes it more memory for every column, so Java reads very wide
    // files.
    if (known == null || known.width() > MOST_COLUMNS || !endsTidily(file, known)) {
      return null;
    }
    if (!firstLine.isEmpty()) {
      byFirstLine.put(firstLine, known);
    }
    int rowBytes = Math.max(firstLine.length(), known.width() * 4);
    List<TextRecord> sample =
        sample(
            file, known, (int) Math.round(Sample.rowsFor(known.width()) * shareOfSample), rowBytes);
    if (sample == null || !startsTidily(start, known)) {
      return null;
    }
    double meanBytes =
        sample.stream()
            .mapToInt(record -> record.text().getBytes(UTF_8).length + 1)
            .average()
            .orElse(rowBytes);
    TextPart.CsvScan scan =
        new TextPart.CsvScan(
            file.path(),
            known.dialect().punctuation(),
            true,
            known.width(),
            TextPart.Trust.UNCHECKED);
    return new TextPart(
        file,
        new TextPart.FileForm(
            known.dialect().describe() + ", UTF-8",
            Grid.Medium.DELIMITED,
            false,
            DayZero.IN_1899,
            List.of(),
            known.layout()),
        scan.guarding(known.table().numberColumns()),
        file.isCopy() ? null : scan.trusting(TextPart.Trust.BLANK_ROWS),
        known.columns(),
        known.positions(),
        sample.stream().map(record -> LineTally.sampled(record, known.width())).toList(),
        (long) (file.bytes() / meanBytes),
        null);
  }

  private @Nullable Known judge(InputFile file) throws IOException {
    String text = text(file, 0, 1 << 17);
    for (int length = 1 << 19;
        text.lines().limit(5).count() < 5 && length <= TextPart.LONGEST_LINE;
        length *= 4) {
      text = text(file, 0, length);
    }
    text = text.substring(0, text.lastIndexOf('\n') + 1);
    if (text.contains("\0") || text.contains("\r\r") || text.contains("\ufffd")) {
      return null;
    }
    DecodedFile start =
        new DecodedFile(
            file, UTF_8, DecodedFile.head(new StringReader(text), file.name(), options), List.of());
    Optional<TextDialect> dialect = TextFormat.evenDialect(start, options);
    if (dialect.isEmpty() || dialect.get().spaced()) {
      return null;
    }
    List<TextRecord> records = dialect.get().records(text, HEAD_RECORDS);
    // The last may be cut inside quotes.
    List<TextRecord> head = records.subList(0, Math.max(0, records.size() - 1));
    return PlainTable.of(file.name(), head, options)
        .filter(
            table -> head.stream().allMatch(TextRecord::isStandard) && !dialect.get().backslashes())
        .map(
            table ->
                new Known(
                    dialect.get(),
                    table,
                    table.names().stream().map(name -> new Column(name, Type.STRING)).toList(),
                    TextPart.inOrder(table.names().size()),
                    dialect
                        .get()
                        .options(UTF_8)
                        .with(Map.of("header", true, "skip", 0, "header-rows", 1))))
        .orElse(null);
  }

  /** Rows from across the file; null if one that is surely whole is not tidy. */
  private static @Nullable List<TextRecord> sample(
      InputFile file, Known known, int wanted, int rowBytes) throws IOException {
    List<TextRecord> sample = new ArrayList<>();
    int places = wanted == 0 ? 0 : Math.max(1, Math.min(PLACES, wanted / 50));
    for (int place = 0; place < places; place++) {
      int length = (int) Math.min(file.bytes() / places, 4096 + rowBytes * 3L * wanted / places);
      String text = text(file, file.bytes() / places * place, length);
      List<TextRecord> records = known.dialect().records(text, wanted / places + 3);
      // The first is the header or the end of a row, and the last may be cut.
      List<TextRecord> whole =
          records.size() < 2 ? List.of() : records.subList(1, records.size() - 1);
      // The place may lie inside a quoted cell, so only what follows a tidy record is believed.
      List<TextRecord> believed =
          whole.stream().dropWhile(record -> !known.isTidy(record)).toList();
      if (!believed.stream()
              .allMatch(record -> known.isTidy(record) && !record.text().contains("\ufffd"))
          || (believed.size() < whole.size() && text.indexOf(known.dialect().quote()) < 0)) {
        return null;
      }
      sample.addAll(believed);
    }
    return sample;
  }

  /** A file that shares another's header may still have an opening balance of its own. */
  private static boolean startsTidily(String start, Known known) throws IOException {
    List<TextRecord> records = known.dialect().records(start, 3);
    return records.size() < 3 || known.table().startsWith(records.get(1));
  }

  private static boolean endsTidily(InputFile file, Known known) throws IOException {
    for (long length = 256 + known.width() * 48L; length < TextPart.LONGEST_LINE; length *= 4) {
      String text = text(file, Math.max(0, file.bytes() - length), (int) length);
      int end = text.length();
      while (end > 0 && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
        end--;
      }
      List<TextRecord> tail = known.dialect().records(text.substring(0, end), Integer.MAX_VALUE);
      if (tail.size() > TAIL_RECORDS || length >= file.bytes()) {
        List<TextRecord> last =
            tail.subList(
                Math.min(tail.size(), Math.max(1, tail.size() - TAIL_RECORDS)), tail.size());
        if (!last.isEmpty()
            && text.length() - end <= 8
            && last.stream().allMatch(known::isTidy)
            && known.table().endsWith(last)) {
          return true;
        }
        // The text may have begun inside a quoted cell, so a longer one gets a second look.
        if (length >= file.bytes()
            || text.indexOf(known.dialect().quote()) < 0
            || length > 1 << 16) {
          return false;
        }
      }
    }
    return false;
  }

  private static String text(InputFile file, long from, int length) throws IOException {
    String text = new String(file.read(from, length), UTF_8);
    return text.startsWith("\ufeff") ? text.substring(1) : text;
  }
}
