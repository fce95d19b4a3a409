package dev.assay.profile;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.profile.count.LoadedRows;
import dev.assay.profile.finding.ExactCopies;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the rows that are exact copies of another. */
final class CopyFinder {
  private static final long MOST_ROWS_COMPARED_AT_ONCE = 20_000;
  private static final int MOST_COLUMNS_COMPARED_AT_ONCE = 100;

  private CopyFinder() {}

  static ExactCopies find(Engine engine, LoadedRows loaded, List<ColumnAnalysis> columns) {
    if (columns.stream().anyMatch(column -> column.profile().distinct() == loaded.count())) {
      return ExactCopies.NONE;
    }
    List<Expr> cells = identity(columns);
    return suspects(engine, loaded, cells)
        .map(rows -> compare(engine, loaded, rows, cells))
        .orElse(ExactCopies.NONE);
  }

  static List<Expr> identity(List<ColumnAnalysis> columns) {
    return columns.stream().flatMap(column -> column.identity().stream()).toList();
  }

  /** In a large table, rows are compared in full only where their hashes agree. */
  private static Optional<Query> suspects(Engine engine, LoadedRows loaded, List<Expr> cells) {
    if (loaded.count() <= MOST_ROWS_COMPARED_AT_ONCE
        && cells.size() <= MOST_COLUMNS_COMPARED_AT_ONCE) {
      return Optional.of(Sql.query("SELECT * FROM {0}", loaded.table()));
    }
    Expr hash = Sql.expr("ASSAY.ROW_HASH({0})", cells);
    Table repeated =
        engine.materialise(
            Sql.query(
                "SELECT {0} AS content FROM {1} GROUP BY 1 HAVING COUNT(*) > 1",
                hash, loaded.table()));
    return engine.query(Sql.query("SELECT 1 FROM {0} LIMIT 1", repeated)).isEmpty()
        ? Optional.empty()
        : Optional.of(
            Sql.query(
                "SELECT * FROM {0} WHERE {1} IN (SELECT content FROM {2})",
                loaded.table(), hash, repeated));
  }

  private static ExactCopies compare(
      Engine engine, LoadedRows loaded, Query rows, List<Expr> cells) {
    Set<Expr> keys = Set.copyOf(cells);
    Symbol size = ExactCopies.SIZE;
    List<Expr> items =
        loaded.table().schema().names().stream()
            .map(
                name ->
                    keys.contains(Sql.column(name))
                        ? Sql.column(name)
                        : Sql.as(Sql.expr("ANY_VALUE({0})", Sql.column(name)), name))
            .toList();

    Table sets =
        engine.materialise(
            Sql.query(
                "SELECT {0}, {1} FROM {2} GROUP BY {3} HAVING COUNT(*) > 1",
                items, Sql.as(Sql.expr("COUNT(*)"), size), rows, cells));
    Row counts =
        engine
            .query(
                Sql.query("SELECT SUM({0} - 1) AS surplus, COUNT(*) AS sets FROM {1}", size, sets))
            .single();
    return counts.getLong("sets") == 0
        ? ExactCopies.NONE
        : new ExactCopies(counts.getLong("surplus"), counts.getLong("sets"), Optional.of(sets));
  }
}
