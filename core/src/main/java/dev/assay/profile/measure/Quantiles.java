package dev.assay.profile.measure;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;

/** For each share, the least value that so many rows do not exceed, as PERCENTILE_DISC gives it. */
record Quantiles(List<Object> values) {
  /** Those of ASSAY.QUANTILES, in hundredths. */
  static final List<Integer> PERCENTS = List.of(5, 25, 50, 75, 95);

  static Measurement<Quantiles> of(CellReader reader) {
    return new Measurement<>(
        value -> List.of(Sql.expr("ASSAY.QUANTILES({0})", asNumber(value, reader.type()))),
        results ->
            new Quantiles(
                ((List<?>) results.valueIfAny().orElse(List.of()))
                    .stream().map(number -> fromNumber(requireNonNull(number), reader)).toList()),
        Quantiles::compute);
  }

  Object lowest() {
    return values.get(0);
  }

  Object median() {
    return values.get(PERCENTS.indexOf(50));
  }

  Object highest() {
    return values.get(values.size() - 1);
  }

  private static Quantiles compute(SortedValues values) {
    return new Quantiles(
        PERCENTS.stream()
            .map(
                percent ->
                    values.firstThat(
                        i -> values.rowsBefore(i + 1) * 100 >= values.rows() * percent))
            .filter(index -> index < values.size())
            .map(values::value)
            .toList());
  }

  /** Not every engine ranks times, so they go as microseconds. */
  private static Expr asNumber(Expr value, Type type) {
    return type.isTemporal()
        ? Sql.expr(
            "UNIX_MICROS(TIMESTAMP({0}))",
            type.is(Kind.TIME) ? Sql.expr("DATETIME(DATE '1970-01-01', {0})", value) : value)
        : value;
  }

  private static Object fromNumber(Object number, CellReader reader) {
    return reader.type().isTemporal()
        ? Moments.ofMicros((Long) number, reader.type().kind())
        : reader.canonical(number);
  }
}
