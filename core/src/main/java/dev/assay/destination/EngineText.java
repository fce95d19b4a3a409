package dev.assay.destination;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Spells values as text inside the engine, which is many times faster than fetching the rows. */
public final class EngineText {
  private static final Set<Type.Kind> PLAIN =
      Set.of(
          Type.Kind.STRING,
          Type.Kind.BOOL,
          Type.Kind.INT64,
          Type.Kind.FLOAT64,
          Type.Kind.NUMERIC,
          Type.Kind.DATE,
          Type.Kind.TIME,
          Type.Kind.DATETIME,
          Type.Kind.TIMESTAMP);
  private static final int NUMERIC_SCALE = 9;

  private EngineText() {}

  /** Any value as the text that files hold; NULL stays NULL. */
  public static Expr of(Expr value, Type type) {
    return switch (type.kind()) {
      case STRING -> value;
      case INT64, FLOAT64, DATE -> Sql.expr("ASSAY.TRUSTED_TEXT({0})", value);
      // A number with a scale of its own keeps its zeros: 49.00 is written as it was read.
      case NUMERIC ->
          Sql.expr(
              type.scale() < NUMERIC_SCALE ? "ASSAY.TRUSTED_TEXT({0})" : "CAST({0} AS STRING)",
              value);
      case BOOL, BIGNUMERIC, TIME, INTERVAL -> Sql.expr("CAST({0} AS STRING)", value);
      case DATETIME -> Sql.expr("REPLACE(CAST({0} AS STRING), ' ', 'T')", value);
      case TIMESTAMP ->
          Sql.expr("CONCAT(REPLACE(CAST(DATETIME({0}) AS STRING), ' ', 'T'), 'Z')", value);
      case BYTES -> Sql.expr("TO_BASE64({0})", value);
      case GEOGRAPHY -> Sql.expr("ST_ASTEXT({0})", value);
      case JSON, ARRAY, STRUCT -> Sql.expr("IF({0} IS NULL, NULL, TO_JSON_STRING({0}))", value);
    };
  }

  /** The query that gives a file's cells or lines, where the format and the columns allow one. */
  static Optional<Query> spell(Query query, ExportFormat format, Audience audience) {
    List<Column> columns = Sql.schemaOf(query).columns();
    // A view gives names to the columns that have none, or the same.
    Table rows = Sql.view("exported", query);
    for (Column column : columns) {
      String name = column.name();
      boolean plainName = Formulas.defuse(name).equals(name);
      if (!plainName || !PLAIN.contains(column.type().kind())) {
        return Optional.empty();
      }
    }
    return switch (format) {
      case CSV -> Optional.of(cells(rows, columns, audience));
      case JSON_LINES -> Optional.of(lines(rows, columns));
      case TSV, PARQUET, JSON, XLSX, MARKDOWN -> Optional.empty();
    };
  }

  private static Query cells(Table rows, List<Column> columns, Audience audience) {
    List<Object> items = new ArrayList<>();
    for (Column column : columns) {
      Expr text = of(Sql.column("exported", column.name()), column.type());
      boolean defuse = audience == Audience.PEOPLE && column.type().kind() == Type.Kind.STRING;
      items.add(Sql.as(defuse ? Formulas.defuse(text) : text, column.name()));
    }
    return Sql.query("SELECT {0} FROM {1} AS exported", items, rows);
  }

  private static Query lines(Table rows, List<Column> columns) {
    List<Expr> parts = new ArrayList<>();
    for (Column column : columns) {
      Expr value = Sql.column("exported", column.name());
      Expr text = of(value, column.type());
      Expr json = Sql.expr("CONCAT('\"', {0}, '\"')", text);
      if (column.type().kind() == Type.Kind.STRING) {
        json = Sql.expr("TO_JSON_STRING({0})", value);
      } else if (column.type().kind() == Type.Kind.FLOAT64) {
        json = Sql.expr("IF(IS_NAN({0}) OR IS_INF({0}), {1}, {2})", value, json, text);
      } else if (!column.type().isTemporal()) {
        json = text;
      }
      String key = (parts.isEmpty() ? "{" : ",") + JsonWriter.quoted(column.name()) + ":";
      parts.add(Sql.literal(key));
      parts.add(Sql.expr("IFNULL({0}, 'null')", json));
    }
    parts.add(Sql.literal("}"));
    return Sql.query("SELECT CONCAT({0}) AS line FROM {1} AS exported", parts, rows);
  }
}
