package dev.assay.destination;

import dev.assay.engine.Engine;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.report.CellException;
import dev.assay.report.Text;
import dev.assay.series.Spans;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.YamlNode;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;

/** The greatest stored value of the column that an incremental load follows. */
public final class HighMark {
  private HighMark() {}

  static void validate(Destination destination, Column column) {
    Type type = column.type();
    if (!type.isNumber()
        && !(type.isTemporal() && !type.is(Kind.TIME))
        && (destination.lookback().isPresent() || !type.is(Kind.STRING))) {
      throw new AssayException(
          destination.place(),
          "The incremental column must hold numbers, dates or times, and %s is %s. Cast it in a step."
              .formatted(column.name(), type));
    }
    lessLookback(destination, Sql.nullOf(type), type);
  }

  /** Whether a row of the batch is recent enough to be loaded without more ado. */
  static Expr window(
      Destination destination, Engine engine, OldRows old, Table batch, Column column) {
    validate(destination, column);
    Expr value = old.values(List.of(column)).get(0);
    Table values =
        Sql.view(
            "old",
            Sql.query("SELECT {0} FROM {1}", Sql.as(value, column.name()), old.stored().rows()));
    Expr cell = Sql.column(column.name());
    Query both =
        Sql.query("SELECT {0} FROM {1} UNION ALL SELECT {0} FROM {2}", cell, values, batch);
    requireOrder(destination, engine, Sql.view("both", both), column);
    // NaN is the one value that does not equal itself.
    Object mark =
        engine
            .query(Sql.query("SELECT MAX({0}) FROM {1} WHERE {0} = {0}", cell, values))
            .single()
            .get(0);
    if (mark == null) {
      return Sql.TRUE;
    }
    if (destination.take() == Destination.Take.GREATER) {
      return Sql.expr("({0} > {1}) IS TRUE", cell, mark);
    }
    // A row that ties with the mark, or has no value, may be new.
    return Sql.expr(
        "({0} < {1}) IS NOT TRUE",
        cell, lessLookback(destination, Sql.literal(mark), column.type()));
  }

  /** Text sorts 100 before 99, and 03/05 before 25/04, which would put new rows below the mark. */
  static void requireOrder(Destination destination, Engine engine, Table rows, Column column) {
    if (!column.type().is(Kind.STRING)) {
      return;
    }
    Rows found =
        engine.query(
            Sql.query(
                "SELECT MAX({0}) FROM {1} HAVING MIN(LENGTH({0})) < MAX(LENGTH({0})) OR LOGICAL_OR(NOT REGEXP_CONTAINS({0}, r'^(\\d{4}-\\d\\d|\\D*\\d+$)'))",
                Sql.column(column.name()), rows));
    if (!found.isEmpty()) {
      throw new CellException(
          destination.place(),
          Text.format(
              "The incremental column {} is text that does not sort in order, such as {}. Cast it to a number, date or time in a step.",
              column.name(),
              Text.quoted(column.name(), String.valueOf(found.single().get(0)))));
    }
  }

  /** The least value that is recent enough. */
  public static Expr lessLookback(Destination destination, Expr mark, Type type) {
    return destination
        .lookback()
        .map(span -> span.placing(() -> less(mark, span, type)))
        .orElse(mark);
  }

  private static Expr less(Expr mark, YamlNode span, Type type) {
    if (type.isNumber()) {
      if (!span.text().matches("\\d+(\\.\\d+)?")) {
        throw span.error("For a column of numbers, 'lookback' is a number.");
      }
      return Sql.expr("{0} - {1}", mark, new BigDecimal(span.text()));
    }
    boolean days = type.is(Kind.DATE);
    Duration length =
        Spans.parse(span.text().matches("\\d+") && days ? span.text() + "d" : span.text());
    return days
        ? Sql.expr("{0} - {1}", mark, length.plusDays(1).minusMillis(1).toDays())
        : Sql.expr("{0} - INTERVAL {1} MILLISECOND", mark, length.toMillis());
  }
}
