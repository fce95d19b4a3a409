package dev.assay.profile.finding;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The bounds outside which a column's values are outliers; infinite where there are none. Distance
 * is measured on the scale, plain or logarithmic, on which the column is more even.
 */
record OutlierBounds(double low, double high) {
  private static final OutlierBounds NONE =
      new OutlierBounds(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  private static final double WIDTHS = 3.5;
  private static final double RARE = 0.05;
  private static final int FEWEST_ROWS = 20;

  /** In a long tail, a giant is so many times the median, and so many times the next value. */
  private static final double GIANT = 1000;

  private static final double CLEAR = 4;

  /** Where the ninth decile is more than so many times the median, any size is natural. */
  private static final double STEEP = 5;

  private static final int MOST_GIANTS = 6;

  static OutlierBounds of(Distribution all, long tableRows) {
    // Zeros often mean "none", and say nothing of how the real amounts spread.
    double zeros =
        all.rowsWith(0) > all.rowsBelow(0) && all.rowsBelow(0) <= RARE * all.rows()
            ? (double) all.rowsBelow(Double.MIN_VALUE) / all.rows()
            : 0;
    double first = all.quantile(zeros + (1 - zeros) * 0.1);
    double middle = all.quantile(zeros + (1 - zeros) * 0.5);
    double last = all.quantile(zeros + (1 - zeros) * 0.9);
    if ((1 - zeros) * all.rows() < FEWEST_ROWS) {
      return NONE;
    }
    OutlierBounds giants = middle > 0 && last <= 10 * middle ? giants(all, middle) : NONE;
    if (first == last) {
      return giants;
    }
    // The more rows, the farther an honest tail reaches.
    double widths = 1 + WIDTHS + Math.max(0, Math.log10(tableRows / 1e4));
    boolean skewed = last - middle > 1.5 * (middle - first) && last > 3 * first;
    OutlierBounds far =
        !skewed
            ? new OutlierBounds(
                plain(all, -1, middle, Math.max(middle - first, (last - first) / 2) * widths),
                plain(all, 1, middle, Math.max(last - middle, (last - first) / 2) * widths))
            : first > 0 && last <= STEEP * middle
                ? new OutlierBounds(
                    NONE.low,
                    logarithmic(
                        all, middle, Math.max(last / middle, Math.sqrt(last / first)), widths - 1))
                : NONE;
    return new OutlierBounds(Math.max(giants.low, far.low), Math.min(giants.high, far.high));
  }

  /**
   * The first value past the reach that is twice as far out as the one before, if that is within
   * it.
   */
  private static double plain(Distribution all, int step, double middle, double reach) {
    for (int i = all.indexFrom(all.quantile(step > 0 ? 1 - RARE : RARE)) + step;
        i >= 0 && i < all.size();
        i += step) {
      double distance = Math.abs(all.at(i) - middle);
      double before = Math.abs(all.at(i - step) - middle);
      // A tail that runs on past the reach is long by nature, and only a wider space breaks it.
      if (distance > reach && distance > (before > reach ? 10 : 2) * before) {
        return step > 0 ? between(all.at(i - 1), all.at(i)) : between(all.at(i), all.at(i + 1));
      }
    }
    return step * Double.POSITIVE_INFINITY;
  }

  private static double logarithmic(Distribution all, double middle, double factor, double widths) {
    for (int i = all.indexFrom(all.quantile(1 - RARE)) + 1; i < all.size(); i++) {
      if (all.at(i) > middle * Math.pow(factor, widths) && all.at(i) > STEEP * all.at(i - 1)) {
        return between(all.at(i - 1), all.at(i));
      }
    }
    return NONE.high;
  }

  /**
   * A few values of either sign that dwarf all others, such as an order of 80,995 and its refund.
   */
  private static OutlierBounds giants(Distribution all, double median) {
    double[] sizes =
        IntStream.range(0, all.size())
            .mapToDouble(i -> Math.abs(all.at(i)))
            .sorted()
            .distinct()
            .toArray();
    for (int i = sizes.length - 1;
        i > 0 && i >= sizes.length - MOST_GIANTS && sizes[i] >= GIANT * median;
        i--) {
      // A value that is taken back exactly is surely a slip, and needs less space to show it.
      boolean undone = all.rowsWith(sizes[i]) > 0 && all.rowsWith(-sizes[i]) > 0;
      if (sizes[i] >= (undone ? CLEAR : 5 * CLEAR) * sizes[i - 1]) {
        double bound = between(sizes[i - 1], sizes[i]);
        return new OutlierBounds(
            all.min() < -bound ? -bound : NONE.low, all.max() > bound ? bound : NONE.high);
      }
    }
    return NONE;
  }

  boolean excludes(double value) {
    return value < low || value > high;
  }

  Expr excluding(Expr amount) {
    return Sql.or(
        Stream.of(side("{0} < {1}", amount, low), side("{0} > {1}", amount, high))
            .flatMap(Optional::stream)
            .toList());
  }

  /** Whether an amount lies just within a bound. */
  Expr near(Expr amount, double middle) {
    OutlierBounds inner =
        new OutlierBounds(middle + (low - middle) * 0.8, middle + (high - middle) * 0.8);
    return Sql.expr("{0} AND NOT {1}", inner.excluding(amount), excluding(amount));
  }

  private static Optional<Expr> side(String template, Expr amount, double bound) {
    return Double.isFinite(bound)
        ? Optional.of(Sql.expr(template, amount, Scale.literal(bound)))
        : Optional.empty();
  }

  /** A round number in the clear space between two values. */
  private static double between(double lower, double upper) {
    double middle = lower > 0 ? Math.sqrt(lower) * Math.sqrt(upper) : lower / 2 + upper / 2;
    for (int digits = 1; digits < 16; digits++) {
      double round = new BigDecimal(middle, new MathContext(digits)).doubleValue();
      if (Math.abs(round - middle) < Math.min(middle - lower, upper - middle) / 2) {
        return round;
      }
    }
    return middle;
  }
}
