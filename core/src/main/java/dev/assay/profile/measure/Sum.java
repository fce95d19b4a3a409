package dev.assay.profile.measure;

import dev.assay.sql.Sql;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** The sum of a column's numbers. It is exact, except that floats keep 12 digits. */
record Sum(BigDecimal total, boolean floating) {
  /** The later digits of a float's sum depend on the order in which the rows are added. */
  private static final MathContext FLOAT_DIGITS = new MathContext(12);

  Sum {
    total = floating ? total.round(FLOAT_DIGITS) : total;
  }

  static Measurement<Sum> of(CellReader reader, Extent extent) {
    boolean floating = reader.type().is(Kind.FLOAT64);
    double unit = extent.safeUnit();
    return new Measurement<>(
        value ->
            List.of(
                floating
                    ? Sql.expr("SUM({0} / {1})", value, unit)
                    : Sql.expr(
                        reader.type().is(Kind.INT64) ? "ASSAY.WIDE_SUM({0})" : "SUM({0})", value)),
        results ->
            new Sum(
                floating
                    ? decimal(results.value()).multiply(new BigDecimal(unit))
                    : decimal(results.value())
                        .setScale(decimal(extent.min()).scale(), RoundingMode.HALF_UP),
                floating),
        values -> new Sum(values.total(), floating));
  }

  String text() {
    if (!floating) {
      return Values.shown(total);
    }
    return Double.isFinite(total.doubleValue())
        ? Values.text(total.doubleValue())
        : total.stripTrailingZeros().toString();
  }

  double mean(long rows) {
    return total
        .divide(BigDecimal.valueOf(rows), floating ? FLOAT_DIGITS : MathContext.DECIMAL128)
        .doubleValue();
  }

  static BigDecimal decimal(Object number) {
    return number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
  }
}
