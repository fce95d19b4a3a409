package dev.assay.source.sheet;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open file of sheets. */
interface Workbook extends Closeable {
  record Tab(String name, boolean visible) {}

  /** A merged cell. It starts in the row that lists it. Columns count from 0, and rows from 1. */
  record MergedCell(int firstColumn, int lastColumn, long lastRow) {}

  /**
   * A row that has a cell. Each is its value as text: numbers have a point, and dates are ISO 8601.
   */
  record SheetRow(long number, List<String> cells, List<MergedCell> merges) {}

  /** One reading of a sheet. */
  interface SheetRows extends Closeable {
    @Nullable SheetRow next() throws IOException;

    /** The formulas read so far that have no stored result. */
    default long uncalculated() {
      return 0;
    }

    @Override
    default void close() throws IOException {}
  }

  /** What has turned the stored numbers of the cells read so far into text. */
  default ExcelNumbers numbers() {
    return new ExcelNumbers(false);
  }

  List<Tab> tabs() throws IOException;

  SheetRows rows(int tab) throws IOException;

  @Override
  default void close() throws IOException {}
}
