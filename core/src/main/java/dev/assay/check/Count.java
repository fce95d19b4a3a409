package dev.assay.check;

import dev.assay.report.Figures;
import java.util.Locale;

/** How many faults a reason has, and what they are: not every fault is a row. */
public record Count(long number, Unit unit) {
  /** What is counted. */
  public enum Unit {
    ROW,
    /** A line of a file that could not be read as a row. */
    LINE,
    /** A row that a rule's query returns, which is not one of the table's. */
    RESULT,
    KEY,
    GAP,
    PERIOD,
    GROUP,
    MEASURE,
    CONDITION;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Count rows(long number) {
    return new Count(number, Unit.ROW);
  }

  /** Such as {@code 3 gaps}. */
  @Override
  public String toString() {
    return Figures.count(number, unit.toString());
  }
}
