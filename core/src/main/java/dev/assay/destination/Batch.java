package dev.assay.destination;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.util.List;

/**
 * The rows that a run has made, on the job's engine.
 *
 * @param sorted whether a plain scan gives them in the order of their hidden row number
 * @param byChance a condition on the table: whether the clock or chance, and not the data, gave the
 *     row its value in a column that {@linkplain VolatileColumns#readingData reads both}
 * @param sourceRow a value of the table: the place, from 1, of the source's row that a row comes
 *     from, or NULL
 */
public record Batch(
    Table table,
    long rows,
    boolean sorted,
    VolatileColumns volatility,
    Expr byChance,
    Expr sourceRow) {
  /** The column that keeps {@link #sourceRow} where rows are numbered afresh. */
  public static final Symbol SOURCE_ROW = Symbol.of("source_row");

  /** These items of each row, in the batch's order if it has one. */
  Query select(List<Expr> items) {
    boolean sorts = !sorted && table.schema().has(Symbol.ROW);
    return Sql.query(
        "SELECT {0} FROM {1} ORDER BY {2}",
        items, table, sorts ? List.of(Symbol.ROW.column()) : List.of());
  }
}
