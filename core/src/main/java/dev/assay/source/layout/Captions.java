package dev.assay.source.layout;

import java.util.regex.Pattern;

/** Recognises what stands just above a header, and is no part of its names. */
final class Captions {
  /** An account or the like, where a group might be named by a year or a day. */
  private static final Pattern LONG_NUMBER = Pattern.compile("\\d{9,}");

  private Captions() {}

  /**
   * Whether it is a unit, a link, column numbers, prose, or what a spreadsheet puts above a table
   * of its own.
   */
  static boolean isOne(LayoutRow row, LayoutRow main) {
    return isUnitOrLink(row)
        || (main.isDistinct() && Units.countsColumns(row))
        || isProseAbove(row, main)
        || row.isFailedFormula()
        || row.isPivotCaption();
  }

  /**
   * Whether most of its cells start in lower case, above names that are whole and all start in
   * upper.
   */
  private static boolean isProseAbove(LayoutRow row, LayoutRow main) {
    return main.isComplete()
        && row.filled() > 1
        && row.filled() < main.filled()
        && row.columns().filter(column -> Character.isLowerCase(row.cell(column).charAt(0))).count()
                * 2
            > row.filled()
        && main.columns().allMatch(column -> Character.isUpperCase(main.cell(column).charAt(0)));
  }

  /** Whether it is a lone unit in brackets, or a link to a workbook's first sheet. */
  private static boolean isUnitOrLink(LayoutRow row) {
    return (row.filled() == 1 && row.label().matches("(?s)\\(.*\\)"))
        || (row.filled() < 3 && row.label().matches("(?i)(back|return) to .*"));
  }

  /** Whether it has an address, an account or a label with its colon. */
  static boolean hasDetails(LayoutRow row) {
    return row.columns().anyMatch(column -> row.kind(column) == CellKind.ADDRESS)
        || row.columns()
            .mapToObj(row::cell)
            .anyMatch(cell -> TableNotes.hasColon(cell) || LONG_NUMBER.matcher(cell).matches());
  }
}
