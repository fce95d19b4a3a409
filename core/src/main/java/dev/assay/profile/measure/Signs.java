package dev.assay.profile.measure;

import dev.assay.sql.Sql;
import java.util.List;
import java.util.stream.IntStream;

/** The rows whose number is zero, and those whose number is below it. */
record Signs(long zeros, long negatives) {
  static final Measurement<Signs> MEASUREMENT =
      new Measurement<>(
          value ->
              List.of(Sql.expr("COUNTIF({0} = 0)", value), Sql.expr("COUNTIF({0} < 0)", value)),
          results -> new Signs(results.count(), results.count()),
          values -> new Signs(rows(values, 0), rows(values, -1)));

  private static long rows(SortedValues values, int sign) {
    return IntStream.range(0, values.size())
        .filter(i -> Math.signum(CellReader.place(values.value(i))) == sign)
        .mapToLong(values::rowsAt)
        .sum();
  }
}
