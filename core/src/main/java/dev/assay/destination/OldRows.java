package dev.assay.destination;

import dev.assay.connector.StoredTable;
import dev.assay.engine.Engine;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.List;

/** The stored rows as values, in the columns of a batch that has been fitted to them. */
sealed class OldRows permits OldCells {
  private final StoredTable stored;

  OldRows(StoredTable stored) {
    this.stored = stored;
  }

  static OldRows of(Destination destination, Engine engine, StoredTable stored) {
    return stored instanceof CellFile cells
        ? new OldCells(destination, engine, cells)
        : new OldRows(stored);
  }

  StoredTable stored() {
    return stored;
  }

  boolean has(String column) {
    return stored.schema().find(column).isPresent();
  }

  /** Each row's position, or 0 where they have no order. */
  Expr position() {
    return stored.rows().schema().has(Symbol.ROW) ? Symbol.ROW.column() : Sql.literal(0);
  }

  /** A text that is the same for equal values, as {@link Digests} takes it. */
  Expr text(Column column) {
    return stored.schema().find(column.name()).map(Digests::text).orElse(Sql.nullOf(Type.STRING));
  }

  /** Whether a batch's cell would be stored as a value. */
  Expr wouldHoldValue(Column column) {
    return Sql.expr("{0} IS NOT NULL", Sql.column(column.name()));
  }

  /** These columns, over {@link StoredTable#rows}. A file's numbers may come in a wider type. */
  List<Expr> values(List<Column> columns) {

    return columns.stream()
        .map(
            column ->
                stored
                    .schema()
                    .find(column.name())
                    // A column changes its type only if it holds no value.
                    .filter(
                        own ->
                            TypeConversion.widened(own.type(), column.type()).sameAs(column.type()))
                    .map(own -> Sql.column(own.name()))
                    .orElse(Sql.nullOf(column.type())))
        .toList();
  }

  /** A condition that each stored row meets if its value is not below a bound. */
  Expr mayReach(Column column, Object bound) {

    return Sql.expr("{0} >= {1}", values(List.of(column)).get(0), bound);
  }

  /** Stops at a column of the batch whose values would be spelt unlike the stored ones. */
  void requireSameSpelling(Table batch, Column column) {}
}
