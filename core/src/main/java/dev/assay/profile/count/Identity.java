package dev.assay.profile.count;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.List;
import java.util.stream.Stream;

/**
 * What is equal in a column where a query of the source sees equal cells.
 *
 * @param byValue whether cells that are written differently can be equal
 * @param distinct the column's different values
 */
public record Identity(CountedColumn column, boolean byValue, long distinct) {
  /** An engine needs memory for each grouping key, so more than this are joined into one. */
  static final int MOST_KEYS = 200;

  /** Over the loaded rows: the values that are all equal just where these columns are. */
  static List<Expr> of(List<Identity> columns) {
    return columns.stream()
        .flatMap(
            each ->
                each.byValue
                    ? Stream.of(each.column.value())
                    : each.column.plan().identity().stream())
        .toList();
  }

  /** The same, few enough to group by. */
  public static List<Expr> keys(List<Identity> columns) {
    List<Expr> cells = of(columns);
    return cells.size() <= MOST_KEYS
        ? cells
        : List.of(
            Sql.expr(
                "TO_JSON_STRING([{0}])",
                cells.stream().map(cell -> Sql.expr("CAST({0} AS STRING)", cell)).toList()));
  }
}
