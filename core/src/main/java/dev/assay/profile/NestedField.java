package dev.assay.profile;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Engine;
import dev.assay.engine.Row;
import dev.assay.profile.finding.RepeatedItems;
import dev.assay.report.Json;
import dev.assay.source.FieldCount;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToLongFunction;

/**
 * A field inside nested values, such as {@code items[].sku}.
 *
 * @param absent the JSON objects that lack its key; other formats have no such thing
 */
public record NestedField(
    String path, long present, long nulls, long absent, Optional<ArrayShape> array) {
  /** The lengths of arrays, and the rows in which one array holds the same element twice. */
  public record ArrayShape(long shortest, long longest, long elements, long rowsWithRepeats) {}

  Json json() {
    Json json =
        Json.object()
            .put("path", path)
            .put("present", present)
            .put("null", nulls)
            .put("absent", absent);
    array.ifPresent(
        shape ->
            json.put("min_length", shape.shortest())
                .put("max_length", shape.longest())
                .put("elements", shape.elements())
                .put("rows_with_repeated_elements", shape.rowsWithRepeats()));
    return json;
  }

  /**
   * The fields of a table's nested columns. What the JSON reader counted takes the place of the
   * engine's counts.
   */
  static List<NestedField> of(Engine engine, Table table, List<FieldCount> counted, long rows) {
    Map<String, Expr> values = new LinkedHashMap<>();
    Map<String, Type> types = new HashMap<>();
    for (Column column : table.schema().columns()) {
      if (!column.type().isOrderable()) {
        collect(column.name(), Sql.column(column.name()), column.type(), values, types);
      }
    }
    List<Expr> items = new ArrayList<>();
    values.forEach(
        (path, value) ->
            items.add(
                Objects.equals(requireNonNull(types.get(path)).kind(), Kind.ARRAY)
                    ? Sql.expr(
                        "STRUCT(COUNT({0}) AS present, MIN(ARRAY_LENGTH({0})) AS shortest, MAX(ARRAY_LENGTH({0})) AS longest, SUM(ARRAY_LENGTH({0})) AS elements, COUNTIF({1}) AS repeats)",
                        value, RepeatedItems.in(value))
                    : Sql.expr("STRUCT(COUNT({0}) AS present)", value)));
    Map<String, NestedField> fields = new LinkedHashMap<>();
    if (!items.isEmpty()) {
      Row row = engine.query(Sql.query("SELECT {0} FROM {1}", items, table)).single();
      for (String path : values.keySet()) {
        Values.Struct found = (Values.Struct) requireNonNull(row.get(fields.size()));
        ToLongFunction<String> count = name -> found.get(name) instanceof Long number ? number : 0;
        fields.put(
            path,
            new NestedField(
                path,
                count.applyAsLong("present"),
                rows - count.applyAsLong("present"),
                0,
                found.names().size() == 1
                    ? Optional.empty()
                    : Optional.of(
                        new ArrayShape(
                            count.applyAsLong("shortest"),
                            count.applyAsLong("longest"),
                            count.applyAsLong("elements"),
                            count.applyAsLong("repeats")))));
      }
    }
    return counted.isEmpty()
        ? List.copyOf(fields.values())
        : counted.stream()
            .filter(field -> table.schema().find(field.path().get(0)).isPresent())
            .map(
                field ->
                    new NestedField(
                        field.name(),
                        field.present(),
                        field.nulls(),
                        field.absent(),
                        Optional.ofNullable(fields.get(field.name())).flatMap(NestedField::array)))
            .toList();
  }

  private static void collect(
      String path, Expr value, Type type, Map<String, Expr> values, Map<String, Type> types) {
    values.put(path, value);
    types.put(path, type);
    for (Type.Field field : type.fields()) {
      if (!field.name().isEmpty()) {
        collect(
            path + "." + field.name(),
            new Expr.Field(value, field.name(), Spot.NONE),
            field.type(),
            values,
            types);
      }
    }
  }
}
