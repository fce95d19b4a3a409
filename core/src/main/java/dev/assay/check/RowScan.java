package dev.assay.check;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.profile.finding.Conditions;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.yaml.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs all tests of single rows together, and keeps the rows that fail any. */
final class RowScan {
  /** What one test found. */
  record Result(RowTest test, long tested, long skipped, Reason failing, Reason accepted) {}

  private final Engine engine;
  private final Rule.Scope scope;
  private final List<RowTest> tests;
  private final Function<String, List<Decision>> decisions;
  private final boolean keepsCells;

  RowScan(
      Rule.Scope scope,
      List<RowTest> tests,
      Function<String, List<Decision>> decisions,
      boolean keepsCells) {
    engine = scope.job().engine();
    this.scope = scope;
    this.tests = tests;
    this.decisions = decisions;
    this.keepsCells = keepsCells;
  }

  /** Each row with its amount and what each test makes of it. */
  Query judged() {
    List<Expr> items =
        new ArrayList<>(
            List.of(
                Sql.as(
                    scope.measure().map(Measure::amount).orElse(Sql.nullOf(Type.INT64)), "amount"),
                Sql.as(scope.measure().map(Measure::isUnknown).orElse(Sql.FALSE), "unknown")));
    scope.rows().schema().find(Engine.ROW).ifPresent(row -> items.add(Sql.column(Engine.ROW)));
    List<String> names = scope.rows().schema().names();
    for (int i = 0; keepsCells && i < names.size(); i++) {
      items.add(Sql.as(scope.table().cell(names.get(i)).text(), "cell" + i));
    }
    for (int i = 0; i < tests.size(); i++) {
      RowTest test = tests.get(i);
      Expr accepts =
          Sql.or(
              decisions.apply(test.terms().name()).stream()
                  .map(
                      decision ->
                          decision
                              .accept()
                              .<Expr>map(
                                  rows -> new Expr.Call("$IS_TRUE", List.of(rows), rows.spot()))
                              .orElse(Sql.TRUE))
                  .toList());
      items.addAll(
          List.of(
              Sql.as(test.fails(), "fails" + i),
              Sql.as(accepts, "accepts" + i),
              Sql.as(test.tested(), "tested" + i),
              Sql.as(test.skipped().orElse(Sql.FALSE), "skipped" + i),
              Sql.as(test.isCopy().orElse(Sql.FALSE), "copy" + i),
              Sql.as(test.example().orElse(Sql.nullOf(Type.STRING)), "example" + i)));
    }
    return Conditions.over(scope.rows(), Sql.query("SELECT {0} FROM source", items));
  }

  /** One row: the total, then each test's tested and skipped rows. */
  Row totals() {
    List<Expr> items = new ArrayList<>(List.of(Sql.as(money(Sql.TRUE), "total")));
    for (int i = 0; i < tests.size(); i++) {
      items.add(
          Sql.as(
              tests.get(i).tested().equals(Sql.TRUE)
                  ? Sql.expr("COUNT(*)")
                  : Sql.expr("COUNTIF({0})", flag("tested", i)),
              "tested" + i));
      items.add(
          Sql.as(
              tests.get(i).skipped().isEmpty()
                  ? Sql.literal(0)
                  : Sql.expr("COUNTIF({0})", flag("skipped", i)),
              "skipped" + i));
    }
    return engine.query(Sql.query("SELECT {0} FROM {1}", items, judged())).single();
  }

  Table failing() {
    return engine.materialise(
        Sql.query(
            "SELECT * FROM {0} WHERE {1}",
            judged(),
            Sql.or(IntStream.range(0, tests.size()).mapToObj(i -> flag("fails", i)).toList())));
  }

  List<Result> results(Row totals, Table failing) {
    List<Expr> items = new ArrayList<>(List.of(Sql.literal(0)));
    for (int i = 0; i < tests.size(); i++) {
      Expr shown = Sql.expr("IF({0}, {1}, NULL)", open(i), flag("example", i));
      items.addAll(
          List.of(
              Sql.as(money(open(i)), "open" + i),
              Sql.as(
                  Sql.expr("IF(COUNT({0}) = 0, [], [MIN({0}), MAX({0})])", shown),
                  "examples" + i)));
      if (!decisions.apply(tests.get(i).terms().name()).isEmpty()) {
        items.add(
            Sql.as(
                money(Sql.expr("{0} AND {1}", flag("fails", i), flag("accepts", i))),
                "accepted" + i));
      }
      if (tests.get(i).isCopy().isPresent()) {
        items.addAll(
            List.of(
                Sql.as(money(Sql.and(List.of(open(i), flag("copy", i)))), "copies" + i),
                Sql.as(
                    money(Sql.expr("{0} AND NOT {1}", open(i), flag("copy", i))),
                    "conflicts" + i)));
      }
    }
    Row row = engine.query(Sql.query("SELECT COUNT(*), {0} FROM {1}", items, failing)).single();
    return IntStream.range(0, tests.size())
        .mapToObj(
            i -> {
              RowTest test = tests.get(i);
              List<Decision> said = decisions.apply(test.terms().name());
              List<String> examples =
                  row.getList("examples" + i).stream()
                      .filter(Objects::nonNull)
                      .map(String::valueOf)
                      .distinct()
                      .toList();
              Reason failed =
                  reason(
                      test,
                      row.get("open" + i),
                      examples,
                      test.isCopy().isEmpty()
                          ? List.of()
                          : List.of(
                              part("exact_copies", row.get("copies" + i)),
                              part("conflicting", row.get("conflicts" + i))));
              Reason accepted =
                  said.isEmpty()
                      ? Reason.plain("", Severity.WARNING, 0, "", List.of())
                      : reason(test, row.get("accepted" + i), List.of(), List.of()).accepted(said);
              return new Result(
                  test,
                  totals.getLong("tested" + i) - totals.getLong("skipped" + i),
                  totals.getLong("skipped" + i),
                  failed,
                  accepted);
            })
        .toList();
  }

  /** Each failing row under the first of these tests that it fails. */
  List<Verdict.Step> bridge(Table failing, List<RowTest> counted) {
    if (counted.isEmpty()) {
      return List.of();
    }
    List<Expr> cases = new ArrayList<>();
    counted.forEach(
        test -> cases.addAll(List.of(open(tests.indexOf(test)), Sql.literal(cases.size() / 2))));
    return engine
        .query(
            Sql.query(
                "SELECT step, COUNT(*) AS n, SUM(amount) AS amount FROM (SELECT {0} AS step, amount FROM {1}) WHERE step IS NOT NULL GROUP BY step ORDER BY step",
                Sql.caseWhen(cases, Sql.literal(null)), failing))
        .stream()
        .map(
            row ->
                new Verdict.Step(
                    counted.get((int) row.getLong("step")).terms().name(),
                    row.getLong("n"),
                    Measure.decimal(row.get("amount"))))
        .toList();
  }

  /** Over the failing rows, the ids of those of these tests that a row fails. */
  Expr reasons(List<RowTest> counted) {
    return Sql.expr(
        "ARRAY_TO_STRING([{0}, CAST(NULL AS STRING)], '; ')",
        counted.stream()
            .map(
                test ->
                    Sql.expr("IF({0}, {1}, NULL)", open(tests.indexOf(test)), test.terms().name()))
            .toList());
  }

  private Reason reason(
      RowTest test, @Nullable Object sums, List<String> examples, List<Json> details) {
    long rows = Money.rows(sums);
    String parts =
        details.isEmpty()
            ? ""
            : details.stream()
                .filter(part -> part.get("rows").asLong() > 0)
                .map(
                    part ->
                        Figures.count(
                                part.get("rows").asLong(),
                                part.get("part").asText().equals("conflicting")
                                    ? "different row"
                                    : "exact copy")
                            + (part.has("amount")
                                ? " for " + Figures.money(part.get("amount").asDecimal())
                                : ""))
                .collect(joining(", and ", " (", ")"));
    return new Reason(
        test.terms().name(),
        test.kind(),
        test.column(),
        test.terms().severity(),
        rows,
        scope.measure().map(measure -> Money.of(sums)),
        "In " + Figures.count(rows, "row") + ", " + test.predicate() + parts + ".",
        examples,
        details,
        List.of());
  }

  private Json part(String name, @Nullable Object sums) {
    Json part = Json.object().put("part", name).put("rows", Money.rows(sums));
    scope.measure().ifPresent(measure -> Money.of(sums).addTo(part));
    return part;
  }

  private static Expr open(int test) {
    return Sql.expr("{0} AND NOT {1}", flag("fails", test), flag("accepts", test));
  }

  private static Expr flag(String name, int test) {
    return Sql.column(name + test);
  }

  private static Expr money(Expr rows) {
    return Money.over(rows, Sql.column("amount"), Sql.column("unknown"));
  }
}
