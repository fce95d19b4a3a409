package dev.assay.profile.measure;

import dev.assay.sql.Sql;
import java.util.List;

/** The rows whose number is zero, and those whose number is below it. */
record Signs(long zeros, long negatives) {
  static final Measurement<Signs> MEASUREMENT =
      new Measurement<>(
          value ->
              List.of(Sql.expr("COUNTIF({0} = 0)", value), Sql.expr("COUNTIF({0} < 0)", value)),
          results -> new Signs(results.count(), results.count()),
          Signs::compute);

  private static Signs compute(SortedValues values) {
    long negatives = values.rowsBefore(values.firstThat(i -> values.place(i) >= 0));
    return new Signs(
        values.rowsBefore(values.firstThat(i -> values.place(i) > 0)) - negatives, negatives);
  }
}
