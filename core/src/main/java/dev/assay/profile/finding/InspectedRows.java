package dev.assay.profile.finding;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.profile.count.ColumnPlan;
import dev.assay.profile.count.LoadedRows;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows in which findings are discovered: all of a small table's, or runs from across a large
 * one. They are chosen by their place, so that no plan, option or other column changes them.
 */
public final class InspectedRows {
  /** Only so many columns, from the left, are compared with each other. */
  public static final int MOST_COMPARED = 100;

  private static final int MOST_WHOLE = 4000;
  private static final int RUNS = 100;
  private static final int RUN = 25;

  private InspectedRows() {}

  /** The inspected cells of each of these columns, as text. */
  public static List<List<@Nullable String>> read(
      Engine engine, LoadedRows rows, List<ColumnPlan> columns) {
    if (rows.held().isPresent()) {
      int[] places = places((int) rows.count());
      return columns.stream().map(column -> rows.held().get().cells(column, places)).toList();
    }
    List<List<@Nullable String>> cells = new ArrayList<>();
    columns.forEach(column -> cells.add(new ArrayList<>()));
    for (Row row : engine.query(query(rows, columns))) {
      for (int i = 0; i < cells.size(); i++) {
        cells.get(i).add((String) row.get(i));
      }
    }
    return cells;
  }

  private static int[] places(int count) {
    int stride = (int) stride(count);
    return count <= MOST_WHOLE
        ? IntStream.range(0, count).toArray()
        : IntStream.range(0, RUNS * RUN)
            .map(i -> i / RUN * stride + i % RUN)
            .filter(place -> place < count)
            .toArray();
  }

  /** The rows from the start of one run to the next. */
  private static long stride(long count) {
    return (count + RUNS - 1) / RUNS;
  }

  private static Query query(LoadedRows rows, List<ColumnPlan> columns) {
    List<Expr> texts = columns.stream().map(ColumnPlan::text).toList();
    boolean whole = rows.count() <= MOST_WHOLE;
    // Rows that have no place go by their content.
    Expr place =
        rows.isNumbered()
            ? Symbol.ROW.column()
            : Sql.expr("ASSAY.ROW_HASH({0})", columns.stream().map(ColumnPlan::content).toList());
    Expr chosen =
        rows.isNumbered()
            ? Sql.expr("MOD({0}, {1}) < {2}", place, stride(rows.count()), RUN)
            : Sql.expr("MOD({0}, {1}) = 0", place, rows.count() / MOST_WHOLE + 1);
    return Sql.query(
        "SELECT {0} FROM {1} WHERE {2} ORDER BY {3} LIMIT {4}",
        texts, rows.table(), whole ? Sql.TRUE : chosen, place, MOST_WHOLE);
  }
}
