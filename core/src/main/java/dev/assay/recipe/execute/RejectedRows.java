package dev.assay.recipe.execute;

import dev.assay.destination.EngineText;
import dev.assay.error.Place;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import java.util.List;
import java.util.Set;

/**
 * The rows that one step has rejected.
 *
 * @param step 0 for the reading of a source
 * @param label the step as the rejects name it
 * @param columns the columns that the rows had there
 * @param varying those of them, in lower case, that differ from run to run
 * @param rows has {@link #CELLS}, {@link #REASON} and {@link #NUMBER}
 */
public record RejectedRows(
    int step,
    String label,
    Place place,
    List<String> columns,
    Set<String> varying,
    long count,
    Table rows) {
  /** An array with the text of each column; empty text for NULL. */
  public static final Symbol CELLS = Symbol.of("cells");

  public static final Symbol REASON = Symbol.of("reason");

  /** The row's place in the source, from 1; NULL where it has none. */
  public static final Symbol NUMBER = Symbol.of("number");

  /** The {@link #CELLS} of a row of these columns. */
  public static Expr cellsOf(List<Column> columns) {
    return Sql.expr(
        "[{0}]",
        columns.stream()
            .map(column -> EngineText.of(Sql.column(column.name()), column.type()))
            .map(text -> Sql.expr("IFNULL({0}, '')", text))
            .toList());
  }
}
