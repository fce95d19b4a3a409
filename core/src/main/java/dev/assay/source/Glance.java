package dev.assay.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.sql.tree.Column;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Judges a large file from its ends and a few places between. If those are tidy, DuckDB reads the
 * file itself, strictly, and any flaw that it meets sends the file to {@link DelimitedFile}.
 */
final class Glance {
  private static final int PLACES = 16;
  private final ReadOptions options;

  /** The files of one feed share their first line, and so their layout. */
  private final Map<String, Known> byFirstLine = new HashMap<>();

  private record Known(TextDialect dialect, Layout layout, List<Column> columns) {}

  Glance(ReadOptions options) {
    this.options = options;
  }

  /** The file as DuckDB can read it, with so many rows for the sample; null if it is not tidy. */
  @Nullable Part of(InputFile file, double shareOfSample) throws IOException {
    if (!options.encoding().orElse(UTF_8).equals(UTF_8)
        || file.path().toString().chars().anyMatch(c -> "*?[\\".indexOf(c) >= 0)) {
      return null;
    }
    String start = text(file, 0, 2048);
    String firstLine = start.substring(0, start.indexOf('\n') + 1);
    Known known = byFirstLine.get(firstLine);
    if (known == null) {
      known = judge(file);
    }
    if (known == null || !endsTidily(file, known)) {
      return null;
    }
    if (!firstLine.isEmpty() && known.layout().start() == 0) {
      byFirstLine.put(firstLine, known);
    }
    int wanted = (int) Math.round(Account.sampleSize(known.layout().width()) * shareOfSample);
    List<List<@Nullable String>> sample = new ArrayList<>();
    double rowBytes = Math.max(firstLine.length(), known.layout().width() * 4);
    int places = wanted == 0 ? 0 : Math.max(1, Math.min(PLACES, wanted / 50));
    long sampledBytes = 0;
    for (int place = 0; place < places; place++) {
      long from = file.bytes() / places * place;
      List<TextRecord> records =
          records(
              text(
                  file,
                  from,
                  (int)
                      Math.min(
                          file.bytes() / places, 4096 + (long) (rowBytes * 3 * wanted / places))),
              known.dialect(),
              wanted / places + 3);
      // The first may be a header or the end of a row, and the last may be cut.
      List<TextRecord> whole =
          records.subList(
              Math.min(records.size(), 1 + (from == 0 ? known.layout().start() : 0)),
              Math.max(Math.min(records.size(), 1 + known.layout().start()), records.size() - 1));
      if (whole.stream().allMatch(tidy(known.layout()))) {
        for (TextRecord record : whole) {
          sample.add(DelimitedFile.cells(record, known.layout().width()));
          sampledBytes += record.text().getBytes(UTF_8).length + 1;
        }
      }
    }
    long rows =
        (long)
            (file.bytes() / (sample.isEmpty() ? rowBytes : (double) sampledBytes / sample.size()));
    return new Part(
        file,
        file.path(),
        known.dialect(),
        known.layout().header().isEmpty() ? 0 : 1,
        known.layout().width(),
        known.columns(),
        Part.inOrder(known.columns().size()),
        known.dialect().describe() + ", UTF-8",
        sample,
        rows,
        null);
  }

  private @Nullable Known judge(InputFile file) throws IOException {
    String text = text(file, 0, 1 << 17);
    if (text.contains("\0")
        || text.substring(0, Math.max(0, text.length() - 4)).contains("\ufffd")) {
      return null;
    }
    TextDialect dialect = TextDialect.of(text, options);
    List<TextRecord> head = records(text, dialect, DelimitedFile.HEAD_RECORDS);
    DelimitedFile.requireNarrow(file, head);
    head = head.subList(0, Math.max(0, head.size() - 1));
    Layout layout = Layout.of(head, options);
    List<Column> columns = DelimitedFile.columns(layout, layout.width());
    boolean plain =
        layout.start() == 0
            && layout.width() > 1
            && !dialect.backslashes()
            && !dialect.spaced()
            && head.size() > 2
            && columns.stream().map(Column::name).toList().equals(layout.header())
            && head.stream().skip(1).allMatch(tidy(layout));
    return plain ? new Known(dialect, layout, columns) : null;
  }

  private static boolean endsTidily(InputFile file, Known known) throws IOException {
    int length = 256 + known.layout().width() * 24;
    List<TextRecord> tail = List.of();
    for (;
        tail.size() < 3
            && length < Records.LONGEST
            && (tail.isEmpty() || length / 4 < file.bytes());
        length *= 4) {
      tail =
          records(
              text(file, Math.max(0, file.bytes() - length), length).stripTrailing(),
              known.dialect(),
              Integer.MAX_VALUE);
    }
    if (tail.size() < 2) {
      return false;
    }
    TextRecord last = tail.get(tail.size() - 1);
    return tidy(known.layout()).test(last)
        && !known.layout().isFooter(last, true)
        && !known.layout().mayBeTotal(last);
  }

  private static Predicate<TextRecord> tidy(Layout layout) {
    return record ->
        record.width() == layout.width()
            && !record.isFlawed()
            && !record.isBlank()
            && !layout.repeatsHeader(record)
            && !record.text().contains("\ufffd");
  }

  private static List<TextRecord> records(String text, TextDialect dialect, int most)
      throws IOException {
    return new Records(new StringReader(text), dialect, "").take(most);
  }

  private static String text(InputFile file, long from, int length) throws IOException {
    String text = new String(file.read(from, length), UTF_8);
    return text.startsWith("\ufeff") ? text.substring(1) : text;
  }
}
