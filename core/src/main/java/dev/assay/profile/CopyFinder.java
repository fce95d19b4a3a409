package dev.assay.profile;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.profile.count.LoadedRows;
import dev.assay.profile.finding.ExactCopies;
import dev.assay.profile.finding.InspectedRows;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the rows that are exact copies of another. */
final class CopyFinder {
  private static final long MOST_ROWS_COMPARED_AT_ONCE = 20_000;

  /** An engine needs memory for each grouping key, so more cells than this are joined into one. */
  private static final int MOST_KEYS = 200;

  private CopyFinder() {}

  static ExactCopies find(Engine engine, LoadedRows loaded, List<ColumnAnalysis> columns) {
    if (columns.stream().anyMatch(column -> column.profile().distinct() == loaded.count())) {
      return ExactCopies.NONE;
    }
    List<Expr> cells = identity(columns);
    Expr suspect = Sql.TRUE;
    // In a large table, rows are compared in full only where their hashes agree.
    if (loaded.count() > MOST_ROWS_COMPARED_AT_ONCE || cells.size() > MOST_KEYS) {
      Expr hash = Sql.expr("ASSAY.ROW_HASH({0})", identity(telling(columns, loaded.count())));
      Table repeated =
          engine.materialise(
              Sql.query(
                  "SELECT {0} AS content FROM {1} GROUP BY 1 HAVING COUNT(*) > 1",
                  hash, loaded.table()));
      if (engine.query(Sql.query("SELECT 1 FROM {0} LIMIT 1", repeated)).isEmpty()) {
        return ExactCopies.NONE;
      }
      suspect = Sql.expr("{0} IN (SELECT content FROM {1})", hash, repeated);
    }
    return compare(
        engine, loaded, suspect, cells.size() > MOST_KEYS ? List.of(joined(cells)) : cells);
  }

  static List<Expr> identity(List<ColumnAnalysis> columns) {
    return columns.stream().flatMap(column -> column.identity().stream()).toList();
  }

  /**
   * The columns to hash. Where dates and times form a grid with a place for each row, they are
   * enough.
   */
  private static List<ColumnAnalysis> telling(List<ColumnAnalysis> columns, long rows) {
    List<ColumnAnalysis> times =
        columns.stream().filter(column -> column.profile().type().isTemporal()).toList();
    double places =
        times.stream()
            .mapToDouble(column -> (double) column.profile().distinct())
            .reduce(1, (a, b) -> a * b);
    return places >= 0.99 * rows && places <= 1.1 * rows ? times : columns;
  }

  private static Expr joined(List<Expr> cells) {
    return Sql.expr(
        "TO_JSON_STRING([{0}])",
        cells.stream().map(cell -> Sql.expr("CAST({0} AS STRING)", cell)).toList());
  }

  private static ExactCopies compare(
      Engine engine, LoadedRows loaded, Expr suspect, List<Expr> keys) {
    List<String> kept =
        loaded.plans().stream()
            .limit(InspectedRows.MOST_COMPARED)
            .flatMap(plan -> plan.loadedNames().stream())
            .toList();
    List<Symbol> names =
        IntStream.range(0, keys.size()).mapToObj(i -> Symbol.of("key", i)).toList();
    Query suspects =
        Sql.query(
            "SELECT {0}, {1} FROM {2} WHERE {3}",
            IntStream.range(0, keys.size())
                .mapToObj(i -> Sql.as(keys.get(i), names.get(i)))
                .toList(),
            Sql.columns(kept),
            loaded.table(),
            suspect);
    Table sets =
        engine.materialise(
            Sql.query(
                "SELECT {0}, {1} FROM {2} GROUP BY {3} HAVING COUNT(*) > 1",
                kept.stream()
                    .map(name -> Sql.as(Sql.expr("ANY_VALUE({0})", Sql.column(name)), name))
                    .toList(),
                Sql.as(Sql.expr("COUNT(*)"), ExactCopies.SIZE),
                suspects,
                names.stream().map(Symbol::column).toList()));
    Row counts =
        engine
            .query(
                Sql.query(
                    "SELECT SUM({0} - 1) AS surplus, COUNT(*) AS sets FROM {1}",
                    ExactCopies.SIZE, sets))
            .single();
    return counts.getLong("sets") == 0
        ? ExactCopies.NONE
        : new ExactCopies(counts.getLong("surplus"), counts.getLong("sets"), Optional.of(sets));
  }
}
