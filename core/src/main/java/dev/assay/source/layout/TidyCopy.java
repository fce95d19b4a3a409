package dev.assay.source.layout;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a table's rows as strict delimited text, with one empty cell more in each line. */
final class TidyCopy implements RowSink, Closeable {
  private final Writer out;
  private final Punctuation punctuation;
  private int width;

  TidyCopy(Path file, Punctuation punctuation) throws IOException {
    out = Files.newBufferedWriter(file);
    this.punctuation = punctuation;
  }

  @Override
  public void begin(int cells) {
    width = cells;
  }

  @Override
  public void accept(RawRow row) throws IOException {
    String text = row.width() <= width ? row.standardText() : null;
    int cells = Math.min(width, row.width());
    out.write(text != null ? text : punctuation.join(row.cells().subList(0, cells)));
    // The spare cell keeps a row whose only value is NULL from being an empty line.
    for (int i = Math.max(1, cells); i <= width; i++) {
      out.write(punctuation.delimiter());
    }
    out.write('\n');
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
