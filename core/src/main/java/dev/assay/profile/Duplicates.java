package dev.assay.profile;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.profile.finding.KeyCounts;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Exact copies of rows, and how well a key tells the rows apart. */
final class Duplicates {
  private static final double LIKELY_KEY = 0.9;
  private final Engine engine;
  private final Table loaded;
  private final List<ColumnPlan> plans;
  private final long rows;
  private @Nullable Table copies;
  private long surplus;

  Duplicates(Engine engine, Table loaded, List<ColumnPlan> plans, long rows) {
    this.engine = engine;
    this.loaded = loaded;
    this.plans = plans;
    this.rows = rows;
  }

  /** Rows are compared in full only where their hashes agree. */
  Duplicates find() {
    List<Expr> cells = cells(plans);
    Expr hash = Sql.expr("ASSAY.ROW_HASH({0})", cells);
    Query all = Sql.query("SELECT * FROM {0}", loaded);
    if (rows > 20_000 || cells.size() > 100) {
      Table repeated =
          engine.materialise(
              Sql.query(
                  "SELECT {0} AS content FROM {1} GROUP BY 1 HAVING COUNT(*) > 1", hash, loaded));
      if (engine.query(Sql.query("SELECT 1 FROM {0} LIMIT 1", repeated)).isEmpty()) {
        return this;
      }
      all =
          Sql.query(
              "SELECT * FROM {0} WHERE {1} IN (SELECT content FROM {2})", loaded, hash, repeated);
    }
    List<Expr> items =
        loaded.schema().names().stream()
            .map(
                name ->
                    cells.contains(Sql.column(name))
                        ? Sql.column(name)
                        : Sql.as(Sql.expr("ANY_VALUE({0})", Sql.column(name)), name))
            .toList();
    Table found =
        engine.materialise(
            Sql.query(
                "SELECT {0}, COUNT(*) AS assay_copies FROM {1} GROUP BY {2} HAVING COUNT(*) > 1",
                items, all, cells));
    surplus =
        engine
            .query(Sql.query("SELECT SUM(assay_copies - 1) AS n FROM {0}", found))
            .single()
            .getLong("n");
    copies = surplus == 0 ? null : found;
    return this;
  }

  long surplus() {
    return surplus;
  }

  /** In the layout of the loaded table, with the number of each as assay_copies. */
  Optional<Table> copies() {
    return Optional.ofNullable(copies);
  }

  /** The column that was probably meant to identify a row: named so or first, and nearly unique. */
  Optional<ColumnProfile> likelyKey(List<ColumnProfile> columns) {
    return columns.stream()
        .filter(
            column -> {
              boolean named = ColumnNames.isIdentifier(column.name()) && !column.personal();
              double unique =
                  (double) column.distinct() / Math.max(1, rows - column.missing() - surplus);
              boolean labels =
                  column.type().is(Kind.INT64)
                      || (column.type().is(Kind.STRING) && column.mainKind().equals(Kinds.TEXT));
              boolean leads = column.equals(columns.get(0));
              return labels
                  && rows > 1
                  && column.missing() * 20 <= (named ? rows : 0)
                  && (unique >= 1
                      ? named || leads
                      : named && unique >= (leads ? LIKELY_KEY : 0.99));
            })
        .findFirst();
  }

  KeyCounts key(List<ColumnProfile> key, boolean given, Function<String, Expr> isMissing) {
    List<String> names = key.stream().map(ColumnProfile::name).toList();
    ColumnProfile first = key.get(0);
    if (key.size() == 1 && first.distinct() + first.missing() == rows) {
      return new KeyCounts(names, given, first.distinct(), 0, 0, 0, 0, first.missing(), List.of());
    }
    List<ColumnPlan> own =
        names.stream()
            .map(
                name ->
                    plans.stream()
                        .filter(plan -> plan.name().equals(name))
                        .findFirst()
                        .orElseThrow())
            .toList();
    List<Expr> keys = cells(own);
    Expr label =
        own.size() == 1
            ? own.get(0).text()
            : Sql.expr("ARRAY_TO_STRING([{0}], ', ')", own.stream().map(ColumnPlan::text).toList());
    Row counts =
        engine
            .query(
                Sql.query(
                    """
  SELECT COUNTIF(NOT absent) AS keys, SUM(IF(absent, n, 0)) AS null_keys, SUM(IF(absent, 0, n - 1)) AS extra, SUM(IF(absent, 0, n - versions)) AS copies,
    COUNTIF(NOT absent AND versions > 1) AS conflicts, SUM(IF(NOT absent AND versions > 1, n, 0)) AS conflicting, MIN(IF(NOT absent AND versions > 1, label, NULL)) AS example
  FROM (SELECT {0} AS absent, {1} AS label, COUNT(*) AS n, COUNT(DISTINCT ASSAY.ROW_HASH({2})) AS versions FROM {3} GROUP BY {4})""",
                    Sql.or(names.stream().map(isMissing).toList()),
                    label,
                    cells(plans),
                    loaded,
                    keys))
            .single();
    return new KeyCounts(
        names,
        given,
        counts.getLong("keys"),
        counts.getLong("extra"),
        counts.getLong("copies"),
        counts.getLong("conflicts"),
        counts.getLong("conflicting"),
        counts.getLong("null_keys"),
        Optional.ofNullable(counts.getString("example")).stream().toList());
  }

  private static List<Expr> cells(List<ColumnPlan> plans) {
    return plans.stream().flatMap(plan -> plan.identity().stream()).toList();
  }
}
