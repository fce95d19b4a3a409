package dev.assay.destination;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.assay.sql.tree.Table;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Copies the cells of a format that the engine cannot read exactly to CSV, which it can. */
final class CellCopy implements Closeable {
  /** No character takes more bytes, even a quote that is doubled. */
  private static final int MOST_BYTES_OF_CHAR = 3;

  private final Path file;
  private final CsvWriter csv;
  private long longest;

  CellCopy(FileTable table, int width) throws IOException {
    file = table.workingFile("csv");
    csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(QuoteStrategies.EMPTY)
            .build(file);
    csv.writeRecord(Collections.nCopies(width, "c"));
  }

  void write(@Nullable String[] cells) {
    long length = 0;
    for (String cell : cells) {
      length += cell == null ? 1 : cell.length() + 1;
    }
    longest = Math.max(longest, length * MOST_BYTES_OF_CHAR);
    csv.writeRecord(cells);
  }

  /** The rows that have been written, in the columns of their file. */
  Table finish(CellFile original) throws IOException {
    csv.flush();
    return original.scan(file, ',', longest);
  }

  @Override
  public void close() throws IOException {
    csv.close();
  }
}
