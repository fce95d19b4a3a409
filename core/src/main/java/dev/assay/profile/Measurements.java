package dev.assay.profile;

import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.Parallel;
import dev.assay.engine.Row;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The queries on the loaded table. Each gives rows of (col, measure, text, n), so that a remote
 * engine can run them all as one.
 */
final class Measurements {
  /** Every cell that Java analyses, with its rows. */
  static final String LISTED = "listed";

  private static final int TOP = 30;
  private static final int MOST_SEPARATE = 40;
  private static final int MOST_TOGETHER = 64;
  private static final int MOST_FETCHED_REMOTELY = 50_000;
  private final Engine engine;
  private final Table loaded;
  private final long rows;
  private final List<Query> queries = new ArrayList<>();

  Measurements(Engine engine, Table loaded, long rows) {
    this.engine = engine;
    this.loaded = loaded;
    this.rows = rows;
  }

  void listed(List<ColumnPlan> plans) {
    if (plans.isEmpty()) {
      return;
    }
    if (engine.can(Capability.CHEAP_QUERIES) && rows > 50_000 && plans.size() <= MOST_SEPARATE) {
      queries.add(
          Sql.unionAll(
              plans.stream()
                  .map(
                      plan ->
                          Sql.query(
                              "SELECT {0} AS col, {1} AS measure, {2} AS text, n FROM (SELECT {3} AS {4}, COUNT(*) AS n FROM {5} GROUP BY 1)",
                              plan.index(),
                              LISTED,
                              plan.stored().type().isOrderable() ? plan.text() : plan.loaded(),
                              plan.identity().get(0),
                              plan.loaded(),
                              loaded))
                  .toList()));
      return;
    }
    // DuckDB gives a short table one thread, so a wide one is counted in parts, two at a time.
    if (engine.can(Capability.CHEAP_QUERIES) && plans.size() > MOST_TOGETHER) {
      listed(plans.subList(0, plans.size() / 2));
      listed(plans.subList(plans.size() / 2, plans.size()));
      return;
    }
    List<Expr> texts =
        plans.stream().map(plan -> Sql.as(plan.text(), "cell" + plan.index())).toList();
    List<From.Group> groups =
        plans.stream()
            .map(plan -> new From.Group(List.of("cell" + plan.index()), Sql.literal(plan.index())))
            .toList();
    queries.add(
        Sql.query(
            "SELECT col, {0} AS measure, text, COUNT(*) AS n FROM (SELECT {1} FROM {2}) UNPIVOT(text FOR col IN ({3})) GROUP BY col, text",
            LISTED, texts, loaded, groups));
  }

  /**
   * The numbers or times of a column: their summary, those that repeat, and their shapes as text.
   */
  void values(ColumnPlan plan, boolean distinctByText) {
    Expr value = finite(plan);
    Type type = plan.valueType();
    List<Expr> facts =
        new ArrayList<>(List.of(fact("count", Sql.literal(""), Sql.expr("COUNT({0})", value))));
    facts.add(fact("min", text(Sql.expr("MIN({0})", value)), Sql.literal(1)));
    facts.add(fact("max", text(Sql.expr("MAX({0})", value)), Sql.literal(1)));
    Expr ordered =
        type.isTemporal()
            ? Sql.expr(
                "UNIX_MICROS(TIMESTAMP({0}))",
                type.is(Kind.TIME) ? Sql.expr("DATETIME(DATE '1970-01-01', {0})", value) : value)
            : value;
    for (int i = 0; i < Summary.SHARES.size(); i++) {
      facts.add(
          fact(
              "quantile" + i,
              text(Sql.expr("ASSAY.QUANTILES({0})[SAFE_OFFSET({1})]", ordered, i)),
              Sql.literal(1)));
    }
    if (type.isNumber()) {
      facts.add(
          fact(
              "sum",
              text(Sql.expr(type.is(Kind.INT64) ? "ASSAY.WIDE_SUM({0})" : "SUM({0})", value)),
              Sql.literal(1)));
      facts.add(
          fact(
              "deviation",
              text(Sql.expr("STDDEV(ASSAY.ROUGH_FLOAT({0}))", value)),
              Sql.literal(1)));
      facts.add(fact("zeros", Sql.literal(""), Sql.expr("COUNTIF({0} = 0)", value)));
      facts.add(fact("negatives", Sql.literal(""), Sql.expr("COUNTIF({0} < 0)", value)));
    }
    facts(plan, facts, loaded);
    Expr label = distinctByText ? plan.written() : value;
    queries.add(
        Sql.query(
            """
  WITH repeated AS (SELECT {1} AS value, COUNT(*) AS n FROM {2} WHERE {3} IS NOT NULL GROUP BY 1 HAVING COUNT(*) > 1)
  SELECT {0} AS col, 'surplus' AS measure, '' AS text, SUM(n - 1) AS n FROM repeated
  UNION ALL SELECT {0}, 'top', CAST(value AS STRING), n FROM (SELECT * FROM repeated ORDER BY n DESC, value LIMIT {4})""",
            plan.index(), label, loaded, value, TOP));
    if (!plan.keepsText()) {
      if (type.is(Kind.FLOAT64)) {
        list(
            plan,
            plan.text(),
            Sql.expr("{0} IS NOT NULL AND {1} IS NULL", plan.loaded(), value),
            loaded);
      }
      return;
    }
    list(
        plan, plan.kept(), Sql.expr("{0} IS NOT NULL AND {1} IS NULL", plan.kept(), value), loaded);
    queries.add(
        Sql.query(
            "SELECT {0} AS col, 'pattern' AS measure, {1} AS text, COUNT(*) AS n FROM {2} WHERE {3} IS NOT NULL AND {4} IS NOT NULL GROUP BY 3",
            plan.index(), Kinds.pattern(plan.kept(), plan.sample()), loaded, plan.kept(), value));
    // What prints back the same has a pattern that follows from its length and sign.
    Expr shape =
        type.isNumber()
            ? Sql.expr("LENGTH(ASSAY.TRUSTED_TEXT({0})) * IF({0} < 0, -1, 1)", value)
            : Sql.expr("{0} IS NULL", value);
    if (engine.can(Capability.PLAIN_NUMBER_TEXT)) {
      queries.add(
          Sql.query(
              "SELECT {0} AS col, 'pattern' AS measure, ASSAY.TRUSTED_TEXT(ANY_VALUE({1})) AS text, COUNT(*) AS n FROM {2} WHERE {3} IS NULL AND {1} IS NOT NULL GROUP BY {4}",
              plan.index(), value, loaded, plan.kept(), shape));
    }
  }

  /** A column of many texts, each analysed once however often it occurs. */
  void texts(ColumnPlan plan, Function<Expr, Expr> isMissing) {
    Expr value = Sql.column("value");
    List<Expr> facts =
        List.of(
            fact("count", Sql.literal(""), Sql.expr("SUM(n)")),
            fact("distinct", Sql.literal(""), Sql.expr("COUNT(*)")),
            fact("min", Sql.expr("MIN(value)"), Sql.literal(1)),
            fact("max", Sql.expr("MAX(value)"), Sql.literal(1)),
            fact("shortest", Sql.literal(""), Sql.expr("MIN(size)")),
            fact("longest", Sql.literal(""), Sql.expr("MAX(size)")),
            fact("characters", Sql.literal(""), Sql.expr("SUM(size * n)")));
    queries.add(
        Sql.query(
            """
  WITH counted AS (
    SELECT value, n, LENGTH(value) AS size, {2} AS missing FROM (SELECT {1} AS value, COUNT(*) AS n FROM {3} GROUP BY 1) WHERE value IS NOT NULL),
  patterns AS (SELECT {4} AS pattern, SUM(n) AS n, MIN(value) AS example FROM counted WHERE NOT missing AND size <= {9} GROUP BY 1),
  telling AS (
              SELECT * FROM (SELECT * FROM patterns WHERE NOT REGEXP_CONTAINS(pattern, {7}) ORDER BY n DESC, pattern LIMIT {6})
              UNION ALL SELECT * FROM patterns WHERE REGEXP_CONTAINS(pattern, {7}))
  SELECT {0} AS col, f.measure, f.text, f.n FROM (SELECT [{5}] AS facts FROM counted WHERE NOT missing) AS summary, UNNEST(summary.facts) AS f
  UNION ALL SELECT {0}, {8}, value, n FROM counted WHERE missing
  UNION ALL SELECT {0}, 'top', value, n FROM (SELECT * FROM counted WHERE NOT missing ORDER BY n DESC, value LIMIT {6})
  UNION ALL SELECT {0}, 'example', example, n FROM telling""",
            plan.index(),
            plan.text(),
            isMissing.apply(value),
            loaded,
            Kinds.pattern(value, plan.sample()),
            facts,
            TOP,
            Kinds.NOT_TEXT,
            LISTED,
            Kinds.LONGEST_PATTERN));
  }

  /** The rows below each edge of a histogram. */
  void below(ColumnPlan plan, List<Object> edges) {
    if (!edges.isEmpty()) {
      facts(
          plan,
          IntStream.range(0, edges.size())
              .mapToObj(
                  i ->
                      fact(
                          "below" + i,
                          Sql.literal(""),
                          Sql.expr("COUNTIF({0} < {1})", finite(plan), edges.get(i))))
              .toList(),
          loaded);
    }
  }

  /** Runs what has been asked, adding the answers to each column's tally. */
  void run(List<Tally> tallies) {
    if (queries.isEmpty()) {
      return;
    }
    Consumer<Row> note =
        row -> {
          if (row.get(2) instanceof String text && row.get(3) instanceof Long count) {
            Tally tally = tallies.get((int) row.getLong("col"));
            synchronized (tally) {
              tally.add(String.valueOf(row.get(1)), text, count);
            }
          }
        };
    Deque<Query> waiting =
        new ConcurrentLinkedDeque<>(
            engine.can(Capability.CHEAP_QUERIES) ? queries : List.of(Sql.unionAll(queries)));
    Supplier<Boolean> worker =
        () -> {
          for (Query query = waiting.poll(); query != null; query = waiting.poll()) {
            engine.query(query).forEach(note);
          }
          return true;
        };
    // Two at a time, so that one runs while the other is planned or fetched. Large tables need the
    // memory.
    CompletableFuture<Boolean> other =
        waiting.size() > 1 && rows < 5_000_000
            ? Parallel.start(worker)
            : CompletableFuture.completedFuture(true);
    try {
      var unused = worker.get();
    } finally {
      waiting.clear();
      Parallel.join(other);
    }
    queries.clear();
  }

  private void list(ColumnPlan plan, Expr text, Expr where, Table table) {
    Query counts =
        Sql.query(
            "SELECT {0} AS col, {1} AS measure, {2} AS text, COUNT(*) AS n FROM {3} WHERE {4} GROUP BY 3",
            plan.index(), LISTED, text, table, where);
    queries.add(
        engine.can(Capability.CHEAP_QUERIES)
            ? counts
            : Sql.query(
                "SELECT * FROM {0} ORDER BY n DESC, text LIMIT {1}",
                counts, MOST_FETCHED_REMOTELY));
  }

  private void facts(ColumnPlan plan, List<Expr> facts, Table table) {
    queries.add(
        Sql.query(
            "SELECT {0} AS col, f.measure, f.text, f.n FROM (SELECT [{1}] AS facts FROM {2}) AS summary, UNNEST(summary.facts) AS f",
            plan.index(), facts, table));
  }

  private static Expr fact(String measure, Expr text, Expr count) {
    return Sql.expr("STRUCT({0} AS measure, {1} AS text, {2} AS n)", measure, text, count);
  }

  private static Expr text(Expr value) {
    return Sql.expr("CAST({0} AS STRING)", value);
  }

  private static Expr finite(ColumnPlan plan) {
    return plan.valueType().is(Kind.FLOAT64)
        ? Sql.expr("IF(ABS({0}) <= 1e150, {0}, NULL)", plan.loaded())
        : plan.loaded();
  }
}
