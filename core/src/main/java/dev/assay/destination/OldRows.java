package dev.assay.destination;

import static java.util.Objects.requireNonNull;

import dev.assay.connector.StoredTable;
import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.report.Text;
import dev.assay.spelling.NumberText;
import dev.assay.spelling.TemporalText;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The stored rows as values, in the columns of a batch that has been fitted to them. */
final class OldRows {
  private static final int CELLS_SEEN = 1000;

  private final Destination destination;
  private final Engine engine;
  private final StoredTable stored;

  OldRows(Destination destination, Engine engine, StoredTable stored) {
    this.destination = destination;
    this.engine = engine;
    this.stored = stored;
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
    if (!has(column.name())) {
      return Sql.nullOf(Type.STRING);
    }
    return stored instanceof CellFile cells
        ? cells.canonical(column)
        : Digests.text(stored.schema().require(column.name(), null));
  }

  /** Whether a batch's cell would be stored as a value. */
  Expr wouldHoldValue(Column column) {
    boolean dropsEmpty =
        column.type().is(Kind.STRING) && stored instanceof CellFile cells && !cells.hasEmptyText();
    return Sql.expr(
        dropsEmpty ? "NULLIF({0}, '') IS NOT NULL" : "{0} IS NOT NULL", Sql.column(column.name()));
  }

  /** These columns, over {@link StoredTable#rows}. A file's numbers may come in a wider type. */
  List<Expr> values(List<Column> columns) {
    if (stored instanceof CellFile) {
      return valuesOfCells(columns);
    }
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
    if (stored instanceof CellFile && has(column.name())) {
      return Sql.expr(
          "({0} < {1}) IS NOT TRUE",
          StoredText.cast(Sql.column(column.name()), column.type()), bound);
    }
    return Sql.expr("{0} >= {1}", values(List.of(column)).get(0), bound);
  }

  /**
   * Each scan tries the next reading of the columns that have a cell which the last could not read.
   */
  private List<Expr> valuesOfCells(List<Column> columns) {
    Map<Column, Expr> values = new HashMap<>();
    List<Column> open = columns;
    for (int turn = 0; !open.isEmpty(); turn++) {
      List<Expr> strays = new ArrayList<>();
      for (Column column : open) {
        values.put(column, readings(column).get(turn));
        strays.add(stray(column, readings(column).get(turn)));
      }
      Row found = engine.query(Sql.query("SELECT {0} FROM {1}", strays, stored.rows())).single();
      List<Column> failed = new ArrayList<>();
      for (int i = 0; i < open.size(); i++) {
        if (found.get(i) instanceof String cell) {
          requireAnotherReading(open.get(i), turn, cell);
          failed.add(open.get(i));
        }
      }
      open = failed;
    }
    return columns.stream().map(column -> requireNonNull(values.get(column))).toList();
  }

  private void requireAnotherReading(Column column, int turn, String cell) {
    if (turn + 1 == readings(column).size()) {
      throw destination.misfit(
          Text.format(
              "{} holds {} there, and is {} now",
              column.name(),
              Text.quoted(column.name(), cell),
              column.type()),
          ColumnFit.CAST);
    }
  }

  /** The ways to read a column of a text file, the most exact first. */
  private List<Expr> readings(Column column) {
    Type type = column.type();
    if (!has(column.name())) {
      return List.of(Sql.nullOf(type));
    }
    Expr cell = Sql.column(column.name());
    if (!type.isNumber() || type.is(Kind.FLOAT64)) {
      return List.of(StoredText.value(cell, type));
    }
    Type decimal =
        type.is(Kind.BIGNUMERIC) ? TypeConversion.widened(type, Type.NUMERIC) : Type.NUMERIC;
    Expr number = StoredText.value(cell, decimal);
    Expr exact =
        Sql.expr(
            "IF(CAST({0} AS STRING) = {1}, {0}, NULL)",
            number, StoredText.canonical(cell, decimal));
    Expr real = StoredText.value(cell, Type.FLOAT64);
    return type.is(Kind.INT64)
        ? List.of(StoredText.value(cell, type), exact, real)
        : List.of(exact, real);
  }

  private Expr stray(Column column, Expr value) {
    return has(column.name())
        ? Sql.expr("MIN(IF({0} IS NULL, {1}, NULL))", value, Sql.column(column.name()))
        : Sql.expr("MIN({0})", Sql.nullOf(Type.STRING));
  }

  /**
   * One dirty cell keeps a batch's column text. Its other cells are then not spelled as the file's
   * values were, and would not match them.
   */
  void requireSameSpelling(Table batch, Column column) {
    if (!(stored instanceof CellFile cells) || !column.type().is(Kind.STRING)) {
      return;
    }
    Type type = cells.apparentType(column.name()).orElse(Type.STRING);
    if (type.is(Kind.STRING) || type.is(Kind.JSON)) {
      return;
    }
    Expr cell = Sql.column(column.name());
    Query respelled =
        Sql.query(
            """
            SELECT 1 FROM (SELECT {0} AS $cell, TRUE AS $old FROM {2} UNION ALL SELECT {0}, FALSE FROM {3})
            WHERE $cell IS NOT NULL GROUP BY {1}
            HAVING LOGICAL_OR($old) AND COUNT(DISTINCT $cell) > COUNT(DISTINCT IF($old, $cell, NULL)) LIMIT 1""",
            cell,
            StoredText.canonical(Sql.expr("REPLACE($cell, ',', '')"), type),
            stored.rows(),
            batch);
    if (isMostlyRespelled(batch, cell, type) || !engine.query(respelled).isEmpty()) {
      throw destination.misfit(
          Text.format("{} is {} there, and is text in another spelling now", column.name(), type),
          "Cast it in a step. If it is meant as text, say so under the source's 'types'.");
    }
  }

  /** Whether more cells look like the type in another spelling than in the file's. */
  private boolean isMostlyRespelled(Table batch, Expr cell, Type type) {
    long balance = 0;
    for (Row row :
        engine.query(
            Sql.query(
                "SELECT {0} FROM {1} WHERE {0} IS NOT NULL LIMIT {2}", cell, batch, CELLS_SEEN))) {
      String text = String.valueOf(row.get(0));
      Type own = ApparentTypes.typeOf(text);
      if (own.equals(type) || (own.isNumber() && type.isNumber())) {
        balance--;
      } else if (type.isTemporal()
          ? TemporalText.parse(text) != null
          : type.isDecimal() && isGrouped(text)) {
        balance++;
      }
    }
    return balance > 0;
  }

  private static boolean isGrouped(String text) {
    return text.contains(",")
        && (NumberText.parse(text, '.') != null || NumberText.parse(text, ',') != null);
  }
}
