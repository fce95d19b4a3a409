package dev.assay.source;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some rows from across a source, as text. A sample may guide a plan, and never gives an answer
 * unless it is complete.
 *
 * @param columns the names of the table's visible columns
 * @param rows one cell for each column: null where the cell is empty or nested
 * @param complete whether these are all the rows, in order
 */
public record Sample(List<String> columns, List<List<@Nullable String>> rows, boolean complete) {
  /** How many rows a sample of a table of this width has. A wide table gets fewer. */
  public static int rowsFor(int width) {
    return Math.max(100, Math.min(2500, 60_000 / Math.max(1, width)));
  }

  /** The cells of one column, nulls included. */
  public List<@Nullable String> cells(String column) {
    int position = columns.indexOf(column);
    if (position < 0) {
      throw new IllegalArgumentException("No column " + column + " in " + columns);
    }
    List<@Nullable String> cells = new ArrayList<>(rows.size());
    for (List<@Nullable String> row : rows) {
      cells.add(row.get(position));
    }
    return cells;
  }
}
