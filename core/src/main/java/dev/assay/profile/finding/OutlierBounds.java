package dev.assay.profile.finding;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.function.DoubleUnaryOperator;

/** The bounds outside which a column's values are outliers; infinite where there are none. */
record OutlierBounds(double low, double high) {
  private static final double WIDTHS = 3.5;
  private static final double RARE = 0.05;

  static OutlierBounds of(Distribution all, long tableRows) {
    // Zeros often mean "none", and say nothing of how the real amounts spread.
    double zeros = all.min() == 0 ? (double) all.rowsAt(0) / all.rows() : 0;
    double first = all.quantile(zeros + (1 - zeros) * 0.1);
    double middle = all.quantile(zeros + (1 - zeros) * 0.5);
    double last = all.quantile(zeros + (1 - zeros) * 0.9);
    if (first == last || (1 - zeros) * all.rows() < 20) {
      return new OutlierBounds(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }
    boolean logarithmic = first > 0 && last > 3 * first && (last - middle) > 1.5 * (middle - first);
    DoubleUnaryOperator scale = logarithmic ? Math::log : value -> value;
    double centre = scale.applyAsDouble(middle);
    double span = scale.applyAsDouble(last) - scale.applyAsDouble(first);
    double above = Math.max(scale.applyAsDouble(last) - centre, span / 2);
    double below = Math.max(centre - scale.applyAsDouble(first), span / 2);
    // The more rows, the farther an honest tail reaches.
    double widths = WIDTHS + Math.max(0, Math.log10(tableRows / 1e4)) - (logarithmic ? 1 : 0);
    double high = Double.POSITIVE_INFINITY;
    for (int i = all.indexFrom(all.quantile(1 - RARE)) + 1; i < all.size(); i++) {
      double distance = scale.applyAsDouble(all.at(i)) - centre;
      double before = scale.applyAsDouble(all.at(i - 1)) - centre;
      if (distance > (1 + widths) * above
          && distance - before > Math.max(above, before / (logarithmic ? 4 : 1))) {
        high = between(all.at(i - 1), all.at(i));
        break;
      }
    }
    double low = Double.NEGATIVE_INFINITY;
    for (int i = all.indexFrom(all.quantile(RARE)) - 1; i >= 0 && !logarithmic; i--) {
      double distance = middle - all.at(i);
      if (distance > (1 + widths) * below && distance > 2 * (middle - all.at(i + 1))) {
        low = between(all.at(i), all.at(i + 1));
        break;
      }
    }
    return new OutlierBounds(low, high);
  }

  boolean excludes(double value) {
    return value < low || value > high;
  }

  /** A round number in the clear space between two values. */
  private static double between(double lower, double upper) {
    double middle = lower > 0 ? Math.sqrt(lower) * Math.sqrt(upper) : lower / 2 + upper / 2;
    for (int digits = 1; digits < 16; digits++) {
      double round = new BigDecimal(middle, new MathContext(digits)).doubleValue();
      if (round > lower && round < upper) {
        return round;
      }
    }
    return middle;
  }
}
