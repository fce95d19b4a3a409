package dev.assay.profile;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.profile.count.Identity;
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
  private CopyFinder() {}

  static ExactCopies find(Engine engine, LoadedRows loaded, List<ColumnAnalysis> columns) {
    if (columns.stream().anyMatch(column -> column.profile().distinct() == loaded.count())) {
      return ExactCopies.NONE;
    }
    return loaded
        .sharing(engine, identities(telling(columns, loaded.count())))
        .map(suspects -> compare(engine, loaded, suspects, Identity.keys(identities(columns))))
        .orElse(ExactCopies.NONE);
  }

  static List<Identity> identities(List<ColumnAnalysis> columns) {
    return columns.stream().map(ColumnAnalysis::identity).toList();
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

  private static ExactCopies compare(
      Engine engine, LoadedRows loaded, Table rows, List<Expr> keys) {
    List<String> kept =
        loaded.plans().stream()
            .limit(InspectedRows.MOST_COMPARED)
            .flatMap(plan -> plan.loadedNames().stream())
            .toList();
    List<Symbol> names =
        IntStream.range(0, keys.size()).mapToObj(i -> Symbol.of("key", i)).toList();
    Query suspects =
        Sql.query(
            "SELECT {0}, {1} FROM {2}",
            IntStream.range(0, keys.size())
                .mapToObj(i -> Sql.as(keys.get(i), names.get(i)))
                .toList(),
            Sql.columns(kept),
            rows);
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
