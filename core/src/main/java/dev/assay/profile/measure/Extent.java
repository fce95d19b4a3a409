package dev.assay.profile.measure;

import dev.assay.sql.Sql;
import java.util.Optional;
import java.util.stream.Stream;

/** How many values a column has, and the least and greatest of them. */
record Extent(long rows, Object min, Object max) {
  /** Empty where there is no value. */
  static Measurement<Optional<Extent>> of(CellReader reader) {
    return new Measurement<>(
        value ->
            Stream.of("COUNT({0})", "MIN({0})", "MAX({0})")
                .map(sql -> Sql.expr(sql, value))
                .toList(),
        results -> {
          long rows = results.count();
          return rows == 0
              ? Optional.empty()
              : Optional.of(
                  new Extent(
                      rows, reader.canonical(results.value()), reader.canonical(results.value())));
        },
        values ->
            values.size() == 0
                ? Optional.empty()
                : Optional.of(
                    new Extent(values.rows(), values.value(0), values.value(values.size() - 1))));
  }

  /** A power of two by which to divide the values so that their squares cannot overflow. */
  double safeUnit() {
    double largest = Math.max(Math.abs(CellReader.place(min)), Math.abs(CellReader.place(max)));
    return largest < 1e100 ? 1 : Math.scalb(1.0, Math.getExponent(largest));
  }
}
