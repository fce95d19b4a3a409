package dev.assay.recipe;

import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.sql.tree.Table;
import dev.assay.yaml.Measure;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One step since the rows were last stored, and the marks that tell its story. */
record OpenStep(
    int step,
    String verb,
    String subject,
    Table rows,
    Optional<String> amount,
    Map<String, Nulls> nulled,
    Optional<String> unmatched) {
  /** The mark of a column's NULL cells, and how many of them are not the step's doing. */
  record Nulls(String mark, long before) {}

  /** {@code counts} has the rows and the sums of marks for each fate and group. */
  StepAccount account(Optional<StepAccount> before, Rows counts) {
    long filtered = 2L * step;
    long rejected = filtered + 1;
    Map<String, StepAccount.Counts> groups = new TreeMap<>();
    StepAccount.Counts total = StepAccount.Counts.NONE;
    for (Row row : counts) {
      long fate = row.getLong("fate");
      long n = row.getLong("n");
      StepAccount.Counts own =
          new StepAccount.Counts(
              fate >= filtered && before.isEmpty() ? n : 0,
              fate > rejected ? n : 0,
              fate == filtered ? n : 0,
              fate == rejected ? n : 0);
      total = total.plus(own);
      if (row.get("label") instanceof String label) {
        groups.merge(label, own, StepAccount.Counts::plus);
      }
    }
    if (before.isPresent()) {
      total = total.plus(arriving(before.get().counts()));
      if (!groups.isEmpty()) {
        before
            .get()
            .groups()
            .forEach(
                (label, earlier) ->
                    groups.merge(label, arriving(earlier), StepAccount.Counts::plus));
      }
    }
    List<Row> after = counts.stream().filter(row -> row.getLong("fate") > rejected).toList();
    Map<String, Long> emptied = new LinkedHashMap<>();
    nulled.forEach(
        (column, nulls) -> {
          long cells =
              after.stream().mapToLong(row -> row.getLong(nulls.mark())).sum() - nulls.before();
          if (cells > 0) {
            emptied.put(column, cells);
          }
        });
    return new StepAccount(
        step,
        verb,
        subject,
        total,
        emptied,
        unmatched.stream()
            .mapToLong(mark -> counts.stream().mapToLong(row -> row.getLong(mark)).sum())
            .findFirst(),
        before.flatMap(StepAccount::measureAfter),
        amount.map(
            mark ->
                after.stream()
                    .map(row -> Measure.decimal(row.get(mark)))
                    .reduce(BigDecimal.ZERO, BigDecimal::add)),
        groups);
  }

  private static StepAccount.Counts arriving(StepAccount.Counts earlier) {
    return new StepAccount.Counts(earlier.rowsOut(), 0, 0, 0);
  }
}
