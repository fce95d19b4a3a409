package dev.assay.recipe.execute;

import dev.assay.engine.Row;
import dev.assay.engine.Rows;
import dev.assay.recipe.StepAccount;
import dev.assay.recipe.StepAccount.Counts;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.yaml.Measure;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A step since the rows were last stored, and the marks that tell what it did.
 *
 * @param rows the rows just after it
 */
record UncountedStep(
    int step,
    String verb,
    String subject,
    Table rows,
    Optional<Symbol> amount,
    List<CellCounter> changed,
    List<CellCounter> nulled,
    Optional<Symbol> unmatched) {
  static final Symbol GROUP = Symbol.of("group");
  static final Symbol COUNT = Symbol.of("count");

  /** The mark of some cells of a column, and how many of them are not the step's doing. */
  record CellCounter(String column, Symbol mark, long before) {}

  /** The marks that are true or false, and are counted. */
  Stream<Symbol> flags() {
    return Stream.concat(
        Stream.concat(changed.stream(), nulled.stream()).map(CellCounter::mark),
        unmatched.stream());
  }

  /** {@code counts} has the rows and the totals of marks for each fate and group. */
  StepAccount account(Optional<StepAccount> before, Rows counts) {
    Map<String, Counts> groups = new TreeMap<>();
    Counts total = before.map(last -> arriving(last.counts())).orElse(Counts.NONE);
    for (Row row : counts) {
      Counts own = countsOf(row, before.isEmpty());
      total = total.plus(own);
      if (row.get(GROUP) instanceof String label) {
        groups.merge(label, own, Counts::plus);
      }
    }
    if (before.isPresent() && !groups.isEmpty()) {
      before
          .get()
          .groups()
          .forEach((label, last) -> groups.merge(label, arriving(last), Counts::plus));
    }
    List<Row> after =
        counts.stream().filter(row -> row.getLong(Fates.FATE) > Fates.rejectedAt(step)).toList();
    return new StepAccount(
        step,
        verb,
        subject,
        total,
        cells(changed, after),
        cells(nulled, after),
        unmatched.stream().mapToLong(mark -> sum(counts.list(), mark)).findFirst(),
        before.flatMap(StepAccount::measureAfter),
        amount.map(
            mark ->
                after.stream()
                    .map(row -> Measure.decimal(row.get(mark)))
                    .reduce(BigDecimal.ZERO, BigDecimal::add)),
        groups);
  }

  private Counts countsOf(Row row, boolean first) {
    long fate = row.getLong(Fates.FATE);
    long n = row.getLong(COUNT);
    return new Counts(
        first ? n : 0,
        fate > Fates.rejectedAt(step) ? n : 0,
        fate == Fates.filteredAt(step) ? n : 0,
        fate == Fates.rejectedAt(step) ? n : 0);
  }

  private static Map<String, Long> cells(List<CellCounter> counters, List<Row> rows) {
    Map<String, Long> cells = new LinkedHashMap<>();
    for (CellCounter counter : counters) {
      long count = sum(rows, counter.mark()) - counter.before();
      if (count > 0) {
        cells.put(counter.column(), count);
      }
    }
    return cells;
  }

  private static long sum(List<Row> rows, Symbol mark) {
    return rows.stream().mapToLong(row -> row.getLong(mark)).sum();
  }

  private static Counts arriving(Counts earlier) {
    return new Counts(earlier.rowsOut(), 0, 0, 0);
  }
}
