package dev.assay.check;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.assay.check.rule.RowTest;
import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.yaml.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The stored rows that fail a test of a {@link RowScan}, and the sums over them. */
record FailedRows(Engine engine, Table table, List<RowScan.Entry> entries) {
  /** DuckDB's time grows with the square of the columns that it unpivots. */
  private static final int MOST_TOGETHER = 100;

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

  /** The rows that fail one test and agree in their state and in being a copy. */
  private record Group(long state, boolean copy, RowSum sum, List<String> examples) {}

  /** One for each test. Most tests have no failure, and cost only a count. */
  List<Sums> sums() {
    if (entries.isEmpty()) {
      return List.of();
    }
    List<Expr> counts =
        IntStream.range(0, entries.size())
            .mapToObj(i -> Sql.expr("COUNT({0})", RowScan.state(i)))
            .toList();
    Row failures = engine.query(Sql.query("SELECT {0} FROM {1}", counts, table)).single();
    List<Integer> failed =
        IntStream.range(0, entries.size())
            .filter(i -> failures.get(i) instanceof Long count && count > 0)
            .boxed()
            .toList();
    ListMultimap<Integer, Group> groups = ArrayListMultimap.create();
    int together = engine.can(Capability.CHEAP_QUERIES) ? MOST_TOGETHER : entries.size();
    Lists.partition(failed, together).forEach(some -> groups.putAll(groups(some)));
    return IntStream.range(0, entries.size())
        .mapToObj(i -> sums(entries.get(i), groups.get(i)))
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

  /** One row for each failure, so that the aggregates do not grow with the tests. */
  private ListMultimap<Integer, Group> groups(List<Integer> tests) {
    ListMultimap<Integer, Group> groups = ArrayListMultimap.create();
    List<Expr> items = new ArrayList<>();
    List<From.Group> unpivoted = new ArrayList<>();
    for (int i : tests) {
      RowTest test = entries.get(i).test();
      List<Symbol> names = List.of(RowScan.state(i), RowScan.copy(i), RowScan.example(i));
      items.add(names.get(0).column());
      items.add(orNull(test.isCopy(), names.get(1), Type.BOOL));
      items.add(orNull(test.example(), names.get(2), Type.STRING));
      unpivoted.add(new From.Group(names.stream().map(Symbol::name).toList(), Sql.literal(i)));
    }
    Query query =
        Sql.query(
            """
            SELECT test, state, copy, {0} AS sums, MIN(example) AS first, MAX(example) AS last
            FROM (SELECT {1}, {2}, {3} FROM {4}) UNPIVOT((state, copy, example) FOR test IN ({5}))
            WHERE state IS NOT NULL GROUP BY test, state, copy""",
            RowSum.over(Sql.TRUE), RowScan.AMOUNT, RowScan.UNKNOWN, items, table, unpivoted);
    for (Row row : engine.query(query)) {
      groups.put(
          (int) row.getLong("test"),
          new Group(
              row.getLong("state"),
              Boolean.TRUE.equals(row.get("copy")),
              RowSum.of(row.get("sums")),
              Stream.of("first", "last")
                  .flatMap(end -> Stream.ofNullable(row.getString(end)))
                  .toList()));
    }
    return groups;
  }

  private static Expr orNull(Optional<Expr> stored, Symbol name, Type type) {
    return stored.isPresent() ? name.column() : Sql.as(Sql.nullOf(type), name);
  }

  private static Sums sums(RowScan.Entry entry, List<Group> groups) {
    List<Group> open = groups.stream().filter(group -> group.state() == 0).toList();
    boolean repeats = entry.test().isCopy().isPresent();
    return new Sums(
        total(open, group -> true),
        IntStream.rangeClosed(1, entry.accepts().size())
            .mapToObj(state -> total(groups, group -> group.state() == state))
            .toList(),
        total(open, group -> repeats && group.copy()),
        total(open, group -> repeats && !group.copy()),
        open.stream().flatMap(group -> group.examples().stream()).distinct().toList());
  }

  private static RowSum total(List<Group> groups, Predicate<Group> chosen) {
    return groups.stream().filter(chosen).map(Group::sum).reduce(RowSum::plus).orElse(RowSum.NONE);
  }

  private static Expr isIn(int test, int state) {
    return Sql.expr("IFNULL({0} = {1}, FALSE)", RowScan.state(test), state);
  }
}
