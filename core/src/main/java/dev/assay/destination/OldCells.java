package dev.assay.destination;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.report.Text;
import dev.assay.spelling.NumberText;
import dev.assay.spelling.TemporalText;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The stored rows of a file that declares no types, whose cells must be read as values. */
final class OldCells extends OldRows {
  private static final int CELLS_SEEN = 1000;

  private final Destination destination;
  private final Engine engine;
  private final CellFile cells;

  OldCells(Destination destination, Engine engine, CellFile cells) {
    super(cells);
    this.destination = destination;
    this.engine = engine;
    this.cells = cells;
  }

  @Override
  Expr text(Column column) {
    return has(column.name()) ? cells.canonical(column) : Sql.nullOf(Type.STRING);
  }

  @Override
  Expr wouldHoldValue(Column column) {
    return column.type().is(Kind.STRING) && !cells.hasEmptyText()
        ? Sql.expr("NULLIF({0}, '') IS NOT NULL", Sql.column(column.name()))
        : super.wouldHoldValue(column);
  }

  @Override
  Expr mayReach(Column column, Object bound) {
    return has(column.name())
        ? Sql.expr(
            "({0} < {1}) IS NOT TRUE",
            StoredText.cast(Sql.column(column.name()), column.type()), bound)
        : super.mayReach(column, bound);
  }

  /**
   * Each scan tries the next reading of the columns that have a cell which the last could not read.
   */
  @Override
  List<Expr> values(List<Column> columns) {
    Map<Column, Expr> values = new HashMap<>();
    List<Column> open = columns;
    for (int turn = 0; !open.isEmpty(); turn++) {
      List<Expr> strays = new ArrayList<>();
      for (Column column : open) {
        values.put(column, readings(column).get(turn));
        strays.add(stray(column, readings(column).get(turn)));
      }
      Row found = engine.query(Sql.query("SELECT {0} FROM {1}", strays, cells.rows())).single();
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
  @Override
  void requireSameSpelling(Table batch, Column column) {
    if (!column.type().is(Kind.STRING)) {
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
            cells.rows(),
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
