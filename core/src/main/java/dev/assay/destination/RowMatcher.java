package dev.assay.destination;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.List;
import java.util.function.Function;

/**
 * Finds the stored row, if any, that each row of a batch is. The batch has its columns, {@code
 * $row}, {@code $source_row} and {@code $by_chance}. A match adds these:
 *
 * <ul>
 *   <li>{@code $same}: it is there, but for the clock and chance
 *   <li>{@code $current}: it is there, with nothing to update
 *   <li>{@code $copies}: how many stored rows have its key; 0 without a key
 *   <li>{@code $position}: that of the last stored row that it matches
 * </ul>
 */
final class RowMatcher {
  private final OldRows old;
  private final Table batch;
  private final List<Column> columns;
  private final VolatileColumns volatility;

  /** {@code columns} are those that are compared. */
  RowMatcher(OldRows old, Table batch, List<Column> columns, VolatileColumns volatility) {
    this.old = old;
    this.batch = batch;
    this.columns = columns;
    this.volatility = volatility;
  }

  /** A row is the stored one with its key. */
  Table byKey(List<Column> key) {
    return view(
        """
        SELECT *, $current OR ($by_chance AND $steady = $old_steady) IS TRUE AS $same FROM (
          SELECT * EXCEPT ($n), IFNULL($n, 0) AS $copies, ($all = $least AND $all = $most) IS TRUE AS $current
          FROM {0} LEFT JOIN (
            SELECT $key, COUNT(*) AS $n, MAX($row) AS $position, MIN($all) AS $least, MAX($all) AS $most, MIN($steady) AS $old_steady
            FROM {1} WHERE $key IN (SELECT $key FROM {0}) GROUP BY $key) USING ($key))""",
        digestedBatch(key), digestedOld(key, Sql.TRUE));
  }

  /**
   * A row is there if the stored rows have at least as many equal ones.
   *
   * @param candidates a condition that the stored rows which could match all meet
   */
  Table byContent(Expr candidates) {
    Table fresh = digestedBatch(List.of());
    Table stored = digestedOld(List.of(), candidates);
    Table exact =
        view(
            """
            SELECT * EXCEPT ($n), ROW_NUMBER() OVER (PARTITION BY $all ORDER BY $row) <= IFNULL($n, 0) AS $exact
            FROM {0} LEFT JOIN (
              SELECT $all, COUNT(*) AS $n, MAX($row) AS $position FROM {1} WHERE $all IN (SELECT $all FROM {0}) GROUP BY $all) USING ($all)""",
            fresh, stored);
    // A row with a cell from chance is any stored one that is like it otherwise, and is left over.
    Table matched =
        volatility.readingData().isEmpty()
            ? view("SELECT *, $exact AS $same FROM {0}", exact)
            : view(
                """
                SELECT * EXCEPT ($n), $exact OR ($by_chance
                  AND ROW_NUMBER() OVER (PARTITION BY $steady, $exact, $by_chance ORDER BY $row)
                    <= IFNULL($n, 0) - COUNTIF($exact) OVER (PARTITION BY $steady)) AS $same
                FROM {0} LEFT JOIN (SELECT $steady, COUNT(*) AS $n FROM {1} GROUP BY $steady) USING ($steady)""",
                exact, stored);
    return view("SELECT *, $same AS $current, 0 AS $copies FROM {0}", matched);
  }

  /** Whether a stored row has none of the keys that these matched rows have. */
  Expr hasOtherKey(List<Column> key, Table matches) {
    return Sql.expr("{0} NOT IN (SELECT $key FROM {1})", Digests.of(key, old::text), matches);
  }

  private Table digestedOld(List<Column> key, Expr condition) {
    return view(
        "SELECT {0}, {1} AS $row FROM {2} WHERE {3}",
        digests(key, old::text), old.position(), old.stored().rows(), condition);
  }

  /** A text file's rows are compared with the batch as that file would give it back. */
  private Table digestedBatch(List<Column> key) {
    if (!(old.stored() instanceof CellFile cells)) {
      return view("SELECT *, {0} FROM {1}", digests(key, Digests::text), batch);
    }
    CellFile written =
        cells.readBack(
            Sql.query("SELECT * EXCEPT ($row, $source_row, $by_chance) FROM {0}", batch));
    // Stored, since a match reads it twice.
    Table digests =
        cells
            .table
            .engine()
            .materialise(
                Sql.query(
                    "SELECT $row, {0} FROM {1}", digests(key, written::canonical), written.rows()));
    return view("SELECT * FROM {0} JOIN {1} USING ($row)", batch, digests);
  }

  private List<Expr> digests(List<Column> key, Function<Column, Expr> text) {
    List<Column> all =
        columns.stream().filter(each -> !volatility.holdsNoData(each.name())).toList();
    List<Column> steady = all.stream().filter(each -> !volatility.varies(each.name())).toList();
    // Where no column mixes data with chance, no row is matched by its steady columns alone.
    return List.of(
        Sql.as(Digests.of(key, text), Symbol.of("key")),
        Sql.as(Digests.of(all, text), Symbol.of("all")),
        Sql.as(
            volatility.readingData().isEmpty() ? Sql.nullOf(Type.BYTES) : Digests.of(steady, text),
            Symbol.of("steady")));
  }

  private static Table view(String template, Object... arguments) {
    return Sql.view("batch", Sql.query(template, arguments));
  }
}
