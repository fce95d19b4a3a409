package dev.assay.destination;

import dev.assay.engine.Row;
import java.io.IOException;

/** Writes rows in one format, to a stream that it does not close. */
interface RowWriter {
  void write(Row row) throws IOException;

  void finish() throws IOException;
}
