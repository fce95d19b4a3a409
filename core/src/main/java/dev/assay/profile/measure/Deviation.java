package dev.assay.profile.measure;

import dev.assay.sql.Sql;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.OptionalDouble;

/** The standard deviation of a sample, to 11 digits; absent for a single value. */
record Deviation(OptionalDouble value) {
  /** The later digits depend on the order in which the rows are added. */
  private static final MathContext DIGITS = new MathContext(11);

  /** Sums of partial sums gather less rounding than one long sum. */
  private static final int ADDED_TOGETHER = 1000;

  /** Distances are taken from the median, so that large, close values keep their digits. */
  static Measurement<Deviation> of(Extent extent, Quantiles quantiles) {
    double unit = extent.safeUnit();
    double centre = CellReader.place(quantiles.median()) / unit;
    return new Measurement<>(
        value ->
            List.of(Sql.expr("STDDEV(ASSAY.ROUGH_FLOAT({0}) / {1} - {2})", value, unit, centre)),
        results -> rounded((Double) results.valueIfAny().orElse(Double.NaN) * unit),
        values -> rounded(compute(values, unit, centre) * unit));
  }

  private static double compute(SortedValues values, double unit, double centre) {
    double sum = 0;
    double squares = 0;
    for (int from = 0; from < values.size(); from += ADDED_TOGETHER) {
      double someSum = 0;
      double someSquares = 0;
      for (int i = Math.min(values.size(), from + ADDED_TOGETHER) - 1; i >= from; i--) {
        double distance = values.place(i) / unit - centre;
        double ofRows = distance * values.rowsAt(i);
        someSum += ofRows;
        someSquares += ofRows * distance;
      }
      sum += someSum;
      squares += someSquares;
    }
    // The mean is within one deviation of the median, so this loses no digit.
    return Math.sqrt((squares - sum * sum / values.rows()) / (values.rows() - 1));
  }

  private static Deviation rounded(double value) {
    return new Deviation(
        Double.isFinite(value)
            ? OptionalDouble.of(new BigDecimal(value, DIGITS).doubleValue())
            : OptionalDouble.empty());
  }
}
