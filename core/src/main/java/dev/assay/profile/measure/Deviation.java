package dev.assay.profile.measure;

import dev.assay.sql.Sql;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The standard deviation of a sample, to 11 digits; absent for a single value. */
record Deviation(OptionalDouble value) {
  /** The later digits depend on the order in which the rows are added. */
  private static final MathContext DIGITS = new MathContext(11);

  /** Distances are taken from the median, so that large, close values keep their digits. */
  static Measurement<Deviation> of(Extent extent, Quantiles quantiles) {
    double unit = extent.safeUnit();
    double centre = CellReader.place(quantiles.median()) / unit;
    return new Measurement<>(
        value ->
            List.of(Sql.expr("STDDEV(ASSAY.ROUGH_FLOAT({0}) / {1} - {2})", value, unit, centre)),
        results -> rounded((Double) results.valueIfAny().orElse(Double.NaN) * unit),
        values -> rounded(compute(values, value -> value / unit - centre) * unit));
  }

  private static double compute(SortedValues values, DoubleUnaryOperator distance) {
    IntToDoubleFunction at = i -> distance.applyAsDouble(CellReader.place(values.value(i)));
    long rows = values.rows();
    double mean =
        IntStream.range(0, values.size())
                .mapToDouble(i -> at.applyAsDouble(i) * values.rowsAt(i))
                .sum()
            / rows;
    double squares =
        IntStream.range(0, values.size())
            .mapToDouble(i -> Math.pow(at.applyAsDouble(i) - mean, 2) * values.rowsAt(i))
            .sum();
    return Math.sqrt(squares / (rows - 1));
  }

  private static Deviation rounded(double value) {
    return new Deviation(
        Double.isFinite(value)
            ? OptionalDouble.of(new BigDecimal(value, DIGITS).doubleValue())
            : OptionalDouble.empty());
  }
}
