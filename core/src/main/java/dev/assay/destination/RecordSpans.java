package dev.assay.destination;

import java.io.Closeable;
import java.io.IOException;

/** Finds where the records of a text file lie among its bytes. */
interface RecordSpans extends Closeable {
  /** Moves to the next record, and says whether there is one. */
  boolean next() throws IOException;

  long start();

  /** The offset after the record's last byte, and before any line end. */
  long end();
}
