package dev.assay.report;

/**
 * A column of a table, and what may happen to it on a narrow terminal.
 *
 * @param dropOrder above zero, the column may be left out; the highest goes first
 */
public record TableColumn(String title, Fit fit, int dropOrder) {
  /** How cells meet the width they are given. */
  public enum Fit {
    /** Aligned left, and continued on further lines. */
    WRAP,
    /** Aligned left, and cut short with an ellipsis. */
    CUT,
    /** Aligned left, and never shortened. */
    WHOLE,
    /** Aligned right, and never shortened. */
    NUMBER
  }

  public static TableColumn text(String title) {
    return new TableColumn(title, Fit.WRAP, 0);
  }

  public static TableColumn cut(String title) {
    return new TableColumn(title, Fit.CUT, 0);
  }

  public static TableColumn whole(String title) {
    return new TableColumn(title, Fit.WHOLE, 0);
  }

  public static TableColumn number(String title) {
    return new TableColumn(title, Fit.NUMBER, 0);
  }

  public TableColumn optional(int order) {
    return new TableColumn(title, fit, order);
  }
}
