package dev.assay.baseline;

import dev.assay.report.Figures;
import java.math.BigDecimal;
import java.math.MathContext;

/** A kind of figure that is followed from run to run, and how it varies. */
public enum Metric {
  ROWS("rows"),
  MISSING("missing rate"),
  MEAN("mean"),
  DISTINCT("distinct"),
  TOTAL("total"),
  FAILURES("failure rate"),
  REJECTS("reject rate");

  private static final double LEAST_CHANGE = 0.1;
  private static final double LEAST_CHANGE_OF_A_RATE = 0.03;
  private static final int FEW_ROWS = 3;

  private final String label;

  Metric(String label) {
    this.label = label;
  }

  public String label() {
    return label;
  }

  /** Whether it is a share of the rows. */
  public boolean isRate() {
    return this == MISSING || this == FAILURES || this == REJECTS;
  }

  public String shown(double value) {
    return isRate()
        ? Figures.percent(value)
        : Figures.number(
            isCount()
                ? BigDecimal.valueOf(Math.round(value))
                : new BigDecimal(value, new MathContext(this == TOTAL ? 12 : 6))
                    .stripTrailingZeros());
  }

  /** Fewer failures or rejects than usual are no cause for alarm. */
  boolean alarmsWhenLow() {
    return this != FAILURES && this != REJECTS;
  }

  /** Counts vary by factors, so they are compared by their logarithms. */
  double scaled(double value) {
    return isCount() ? Math.log1p(value) : value;
  }

  double unscaled(double scaled) {
    if (isCount()) {
      return Math.max(0, Math.expm1(scaled));
    }
    return isRate() ? Math.max(0, Math.min(1, scaled)) : scaled;
  }

  /** The smallest change, on its scale, that is worth an alarm however steady the figure was. */
  double leastChange(double usual) {
    if (isCount()) {
      return Math.log1p(Math.max(LEAST_CHANGE, FEW_ROWS / Math.exp(usual)));
    }
    return isRate() ? LEAST_CHANGE_OF_A_RATE : Math.max(1e-9, LEAST_CHANGE * Math.abs(usual));
  }

  private boolean isCount() {
    return this == ROWS || this == DISTINCT;
  }
}
