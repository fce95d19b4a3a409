package dev.assay.engine.duckdb;

import dev.assay.sql.Compiled;
import dev.assay.sql.Sql;
import dev.assay.sql.dialect.duckdb.DuckDbSyntax;
import dev.assay.sql.runtime.Intervals;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/**
 * Carries values across JDBC. Times cross as numbers, since the driver would apply the local zone.
 */
final class DuckDbValues {
  private DuckDbValues() {}

  static List<String> positions(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> "c" + i)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  /** The query, with its results in forms that {@link #read} understands. */
  static String readable(Compiled compiled) {
    List<String> names = positions(compiled.schema().columns().size());
    List<String> items = new ArrayList<>();
    for (Column column : compiled.schema().columns()) {
      items.add(carried(names.get(items.size()), column.type(), 0));
    }
    return items.equals(names)
        ? compiled.text()
        : "SELECT "
            + String.join(", ", items)
            + " FROM ("
            + compiled.text()
            + "\n) AS result("
            + String.join(", ", names)
            + ")";
  }

  static @Nullable Object read(ResultSet result, int position, Type type) throws SQLException {
    return value(result.getObject(position), type);
  }

  static boolean canAppend(Schema schema) {
    return schema.columns().stream()
        .allMatch(
            column ->
                column.type().isOrderable()
                    && !column.type().is(Kind.BYTES)
                    && !column.type().is(Kind.INTERVAL));
  }

  /** Appends a row as text, which {@link #ofText} turns back into values. */
  static void append(DuckDBAppender appender, List<? extends @Nullable Object> row)
      throws SQLException {
    appender.beginRow();
    for (Object value : row) {
      if (value == null) {
        appender.appendNull();
      } else {
        appender.append(Values.text(value));
      }
    }
    appender.endRow();
  }

  static Query ofText(Table texts, Schema schema) {
    return Sql.query(
        "SELECT {0} FROM {1}",
        schema.columns().stream()
            .map(
                column ->
                    Sql.as(
                        Sql.expr(
                            "ASSAY.TRUSTED_CAST({0}, {1})",
                            Sql.column(column.name()), Sql.nullOf(column.type())),
                        column.name()))
            .toList(),
        texts);
  }

  private static String carried(String value, Type type, int depth) {
    if (type.isTemporal()) {
      return DuckDbSyntax.INSTANCE.micros(value, type);
    }
    if (type.is(Kind.INTERVAL)) {
      return DuckDbSyntax.INSTANCE.intervalText(value);
    }
    if (type.is(Kind.BYTES) || type.is(Kind.JSON)) {
      return type.is(Kind.BYTES) ? "hex(" + value + ")" : "CAST(" + value + " AS VARCHAR)";
    }
    if (type.is(Kind.ARRAY)) {
      String each = "e" + depth;
      return "list_transform("
          + value
          + ", lambda "
          + each
          + ": "
          + carried(each, type.element(), depth + 1)
          + ")";
    }
    if (!type.is(Kind.STRUCT)) {
      return value;
    }
    StringJoiner fields =
        new StringJoiner(", ", "CASE WHEN " + value + " IS NOT NULL THEN struct_pack(", ") END");
    for (int i = 0; i < type.fields().size(); i++) {
      fields.add(
          "f"
              + i
              + " := "
              + carried(
                  DuckDbSyntax.INSTANCE.field(value, type, i), type.fields().get(i).type(), depth));
    }
    return fields.toString();
  }

  private static @Nullable Object value(@Nullable Object raw, Type type) throws SQLException {
    if (raw == null) {
      return null;
    }
    List<@Nullable Object> parts = new ArrayList<>(0);
    return switch (type.kind()) {
      case INT64 -> ((Number) raw).longValue();
      case FLOAT64 -> ((Number) raw).doubleValue();
      case DATE, TIME, DATETIME, TIMESTAMP ->
          Moments.ofMicros(((Number) raw).longValue(), type.kind());
      case BYTES -> new Values.Bytes(HexFormat.of().parseHex(raw.toString()));
      case JSON -> new Values.Json(raw.toString());
      case ARRAY -> {
        for (Object element : (Object[]) ((java.sql.Array) raw).getArray()) {
          parts.add(value(element, type.element()));
        }
        yield parts;
      }
      case STRUCT -> {
        for (Object field : ((DuckDBStruct) raw).getAttributes()) {
          parts.add(value(field, type.fields().get(parts.size()).type()));
        }
        yield new Values.Struct(type.fields().stream().map(Type.Field::name).toList(), parts);
      }
      case INTERVAL -> Intervals.ofWire(raw.toString());
      case BOOL, NUMERIC, BIGNUMERIC, STRING, GEOGRAPHY -> raw;
    };
  }
}
