package dev.assay.connector.database;

import static java.util.stream.Collectors.joining;

import dev.assay.source.FileScans;
import dev.assay.source.TextPart;
import dev.assay.source.feed.CellFeed;
import dev.assay.source.feed.FeedFile;
import dev.assay.source.layout.Punctuation;
import dev.assay.source.text.ByteChecks;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A scratch file that takes rows as they arrive, as CSV in which a NULL is empty and an empty text
 * is quoted. The embedded engine scans it.
 */
final class Spool implements AutoCloseable {
  private static final int USUAL_LONGEST_LINE = 2 << 20;
  private final Path file;
  private final OutputStream out;
  private final AtomicLong rows = new AtomicLong();
  private long longestLine = USUAL_LONGEST_LINE;
  private boolean breaksLines;

  Spool(Path file) throws IOException {
    this.file = file;
    out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 18);
  }

  /** Adds one row in UTF-8, with the line feed that ends it. */
  void add(byte[] line) throws IOException {
    out.write(line);
    longestLine = Math.max(longestLine, line.length + 1L);
    for (int i = 0; i < line.length - 1 && !breaksLines; i++) {
      breaksLines = line[i] == '\n' || line[i] == '\r';
    }
    rows.lazySet(rows.get() + 1);
  }

  long rows() {
    return rows.get();
  }

  /** DuckDB's SQL for the rows, all text, under these names after the first column. */
  String scan(List<String> names) {
    return "read_csv("
        + FileScans.path(file)
        + ", auto_detect = false, header = false, compression = 'none', delim = ',', quote = '\"',"
        + " escape = '\"', new_line = '\\n', allow_quoted_nulls = false, max_line_size = "
        + longestLine
        // A thread that starts in mid-file could take a quoted line break for the end of a row.
        + ", parallel = "
        + !breaksLines
        + ", columns = {mark: 'VARCHAR'"
        + names.stream().map(name -> ", " + name + ": 'VARCHAR'").collect(joining())
        + "})";
  }

  /** The same for Java. Each of a table's columns has a place among the rows' cells, or -1. */
  Optional<CellFeed> feed(int cells, List<Integer> places) {
    TextPart.CsvScan scan =
        new TextPart.CsvScan(
            file, Punctuation.STANDARD, false, cells + 1, TextPart.Trust.TIDY_WITH_EMPTY_STRINGS);
    List<Integer> afterMark = places.stream().map(place -> place < 0 ? place : place + 1).toList();
    return CellFeed.of(
        List.of(new FeedFile(scan, afterMark, Optional.empty())), new ByteChecks(List.of()));
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
