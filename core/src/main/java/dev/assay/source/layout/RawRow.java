package dev.assay.source.layout;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row as a file has it: a title, a header, a row of data, a note, or a blank. */
public interface RawRow {
  /** Why a row's cells cannot be trusted. */
  enum Flaw {
    OPEN_QUOTE,
    BAD_BYTES,
    MISALIGNED
  }

  /** Columns that were merged into one cell. Both ends count. */
  record ColumnRange(int first, int last) {}

  /** The physical line on which it starts, or its row in a sheet, from 1. */
  long line();

  /** The number of its cells, which may be known without splitting them. */
  int width();

  /** Its cells. An empty one is the empty string. */
  List<String> cells();

  /** As it was written, without its line end. */
  String text();

  boolean isBlank();

  default @Nullable Flaw flaw() {
    return null;
  }

  /** Whether its width leaves out empty cells at its end, so that it cannot be short. */
  default boolean isTrimmed() {
    return false;
  }

  /** Whether a line end follows it. */
  default boolean ended() {
    return true;
  }

  default List<ColumnRange> spans() {
    return List.of();
  }

  /** The highest line from which a merged label reaches down into it; else its own. */
  default long mergedFrom() {
    return line();
  }

  /** The columns whose cells are such labels, and not its own. */
  default List<Integer> inherited() {
    return List.of();
  }

  /** Its cells in the grid's {@link Punctuation}, where that is at hand without splitting them. */
  default @Nullable String standardText() {
    return null;
  }

  /** Whether it has quotes that neither open nor close a cell, as far as can be told. */
  default boolean hasStrayQuotes() {
    return false;
  }
}
