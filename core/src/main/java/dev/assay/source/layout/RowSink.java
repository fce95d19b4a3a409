package dev.assay.source.layout;

import java.io.IOException;

/**
 * Takes the rows of a table, in order. A row may have fewer cells than the table, or blank ones
 * more.
 */
public interface RowSink {
  /** Gives the number of cells in a row. It is called once, before the first row. */
  default void begin(int width) {}

  void accept(RawRow row) throws IOException;
}
