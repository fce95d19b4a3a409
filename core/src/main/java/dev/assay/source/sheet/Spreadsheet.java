package dev.assay.source.sheet;

/** A workbook that stores numbers as such, and so has to turn them into text. */
abstract class Spreadsheet implements Workbook {
  /** Replaced by a reader that finds the days to be counted from 1904. */
  ExcelNumbers numbers = new ExcelNumbers(false);

  @Override
  public final ExcelNumbers numbers() {
    return numbers;
  }
}
