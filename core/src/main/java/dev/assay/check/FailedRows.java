package dev.assay.check;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.yaml.Measure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The stored rows that fail a test of a {@link RowScan}, and the sums over them. */
record FailedRows(Engine engine, Table table, List<RowScan.Entry> entries) {
  /**
   * The failures of one test.
   *
   * @param accepted one for each decision
   * @param copies of the open rows, the exact copies, and {@code conflicts} the others
   */
  record Sums(
      RowSum open, List<RowSum> accepted, RowSum copies, RowSum conflicts, List<String> examples) {}

  static Expr isOpen(int test) {
    return isIn(test, 0);
  }

  static Expr isAccepted(int test) {
    return Sql.expr("IFNULL({0} > 0, FALSE)", RowScan.state(test));
  }

  /** One for each test. Most tests have no failure, and cost only a count. */
  List<Sums> sums() {
    if (entries.isEmpty()) {
      return List.of();
    }
    Row counts =
        select(
            IntStream.range(0, entries.size())
                .mapToObj(i -> Sql.expr("COUNT({0})", RowScan.state(i)))
                .toList());
    List<Expr> items = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      if (hasFailures(counts, i)) {
        items.addAll(aggregates(i));
      }
    }
    Row row = items.isEmpty() ? counts : select(items);
    return IntStream.range(0, entries.size())
        .mapToObj(i -> hasFailures(counts, i) ? sums(row, i) : none(i))
        .toList();
  }

  /** Each open row under the first of these tests that it fails. */
  List<Verdict.Step> bridge(List<Integer> tests) {
    if (tests.isEmpty()) {
      return List.of();
    }
    List<Expr> cases = new ArrayList<>();
    tests.forEach(test -> cases.addAll(List.of(isOpen(test), Sql.literal(test))));
    Query steps =
        Sql.query(
            "SELECT step, COUNT(*) AS n, SUM({0}) AS amount FROM (SELECT {1} AS step, {0} FROM {2}) WHERE step IS NOT NULL GROUP BY step ORDER BY step",
            RowScan.AMOUNT, Sql.caseWhen(cases, Sql.literal(null)), table);
    return engine.query(steps).stream()
        .map(
            row ->
                new Verdict.Step(
                    entries.get((int) row.getLong("step")).test().id(),
                    row.getLong("n"),
                    Measure.decimal(row.get("amount"))))
        .toList();
  }

  private List<Expr> aggregates(int test) {
    RowScan.Entry entry = entries.get(test);
    List<Expr> items = new ArrayList<>();
    for (int state = 0; state <= entry.accepts().size(); state++) {
      items.add(Sql.as(RowSum.over(isIn(test, state)), sum(test, state)));
    }
    if (entry.test().isCopy().isPresent()) {
      Expr copies = Sql.expr("{0} AND {1}", isOpen(test), RowScan.copy(test));
      Expr conflicts = Sql.expr("{0} AND NOT {1}", isOpen(test), RowScan.copy(test));
      items.add(Sql.as(RowSum.over(copies), Symbol.of("copies", test)));
      items.add(Sql.as(RowSum.over(conflicts), Symbol.of("conflicts", test)));
    }
    if (entry.test().example().isPresent()) {
      Expr shown = Sql.expr("IF({0}, {1}, NULL)", isOpen(test), RowScan.example(test));
      items.add(Sql.as(Sql.expr("MIN({0})", shown), Symbol.of("least", test)));
      items.add(Sql.as(Sql.expr("MAX({0})", shown), Symbol.of("greatest", test)));
    }
    return items;
  }

  private Sums sums(Row row, int test) {
    RowScan.Entry entry = entries.get(test);
    boolean repeats = entry.test().isCopy().isPresent();
    return new Sums(
        RowSum.of(row.get(sum(test, 0))),
        IntStream.rangeClosed(1, entry.accepts().size())
            .mapToObj(state -> RowSum.of(row.get(sum(test, state))))
            .toList(),
        repeats ? RowSum.of(row.get(Symbol.of("copies", test))) : RowSum.NONE,
        repeats ? RowSum.of(row.get(Symbol.of("conflicts", test))) : RowSum.NONE,
        entry.test().example().isEmpty()
            ? List.of()
            : Stream.of("least", "greatest")
                .flatMap(end -> Stream.ofNullable(row.getString(Symbol.of(end, test))))
                .distinct()
                .toList());
  }

  private Sums none(int test) {
    List<RowSum> accepted = Collections.nCopies(entries.get(test).accepts().size(), RowSum.NONE);
    return new Sums(RowSum.NONE, accepted, RowSum.NONE, RowSum.NONE, List.of());
  }

  private Row select(List<Expr> aggregates) {
    return engine.query(Sql.query("SELECT {0} FROM {1}", aggregates, table)).single();
  }

  private static boolean hasFailures(Row counts, int test) {
    return counts.get(test) instanceof Long count && count > 0;
  }

  private static Expr isIn(int test, int state) {
    return Sql.expr("IFNULL({0} = {1}, FALSE)", RowScan.state(test), state);
  }

  private static Symbol sum(int test, int state) {
    return Symbol.of("sum" + test + "_", state);
  }
}
