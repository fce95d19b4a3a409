package dev.assay.source.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * Some consecutive rows, whose cells are runs of UTF-8 in one array. It is the receiver's to
 * overwrite, and is used again once the receiver returns.
 */
public final class CellBlock {
  /** The length of a cell that is NULL. */
  public static final int NULL = -1;

  byte[] bytes = new byte[0];
  int[] starts = {};
  int[] lengths = {};
  long firstRow;
  int rows;
  int width;
  int[] places = new int[0];
  private long[] spare = {};

  /** Makes room for one column of so many cells and bytes, for the caller to fill in. */
  public void beginColumn(int cells, int size) {
    width = 1;
    rows = cells;
    if (starts.length < cells || bytes.length < size + Words.SPARE) {
      starts = new int[cells];
      lengths = new int[cells];
      bytes = new byte[size + Words.SPARE];
    }
  }

  /** How many rows of the source come before it. */
  public long firstRow() {
    return firstRow;
  }

  public int rows() {
    return rows;
  }

  /** The cells' text, with {@link Words#SPARE} bytes after it. */
  public byte[] bytes() {
    return bytes;
  }

  /** Where each cell starts, row after row. */
  public int[] starts() {
    return starts;
  }

  public int[] lengths() {
    return lengths;
  }

  /** An array with room for a number for each row, for the receiver's own use. */
  public long[] spare() {
    spare = spare.length < rows ? new long[rows * 2] : spare;
    return spare;
  }

  /** The cells in a row, which is the step from one of a column's cells to the next. */
  public int width() {
    return width;
  }

  /** The first cell of a column of the table; -1 if this block's file lacks the column. */
  public int first(int column) {
    return places[column];
  }

  /** A cell's text; null for NULL. */
  @Nullable String text(int cell) {
    return lengths[cell] == NULL ? null : new String(bytes, starts[cell], lengths[cell], UTF_8);
  }
}
