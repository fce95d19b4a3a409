package dev.assay.bigquery;

import dev.assay.report.Json;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Schemas and rows in the JSON forms of BigQuery's REST API. */
final class RestForms {
  private static final Map<Kind, String> LEGACY_NAMES =
      Map.of(
          Kind.INT64,
          "INTEGER",
          Kind.FLOAT64,
          "FLOAT",
          Kind.BOOL,
          "BOOLEAN",
          Kind.STRUCT,
          "RECORD");

  private RestForms() {}

  static Json schema(Schema schema) {
    return schema(schema, new TableOptions());
  }

  static Json schema(Schema schema, TableOptions options) {
    return Json.object()
        .put(
            "fields",
            Json.array(
                schema.columns(),
                column ->
                    field(column.name(), column.type())
                        .putIfPresent(
                            "policyTags",
                            options.guarded.contains(column.name())
                                ? Map.of("names", List.of("private"))
                                : null)
                        .putIfPresent(
                            "defaultValueExpression",
                            options.defaults.containsKey(column.name()) ? "'default'" : null)));
  }

  /** A table's metadata. */
  static Json metadata(String name, Warehouse warehouse) {
    Warehouse.Stored table = warehouse.tables.get(name);
    TableOptions options = warehouse.optionsOf(name);
    Json partitioning =
        Json.object()
            .put("type", "DAY")
            .putIfPresent(
                "field", options.partitionedBy.startsWith("_") ? null : options.partitionedBy);
    return Json.object()
        .put("tableReference", table(name))
        .put("type", table.view().isEmpty() ? "TABLE" : "VIEW")
        .putIfPresent("view", table.view().isEmpty() ? null : Map.of("query", table.view()))
        .put("location", LoopbackBigQuery.LOCATION)
        .put("lastModifiedTime", String.valueOf(table.modified()))
        .put("numRows", String.valueOf(table.rows().size()))
        .put("numBytes", String.valueOf(warehouse.sizeOf(name)))
        .putIfPresent("timePartitioning", options.partitionedBy.isEmpty() ? null : partitioning)
        .put("requirePartitionFilter", options.requiresFilter)
        .put("schema", schema(table.schema(), options));
  }

  static Json row(List<Object> values) {
    return Json.object().put("f", Json.array(values, RestForms::cell));
  }

  static Json table(String name) {
    String[] parts = name.split("\\.");
    return Json.object()
        .put("projectId", parts[0])
        .put("datasetId", parts[1])
        .put("tableId", parts[2]);
  }

  static String name(Json table) {
    return table.get("projectId").asText()
        + "."
        + table.get("datasetId").asText()
        + "."
        + table.get("tableId").asText();
  }

  private static Json field(String name, Type type) {
    if (type.is(Kind.ARRAY)) {
      return field(name, type.element()).put("mode", "REPEATED");
    }
    Json field =
        Json.object()
            .put("name", name)
            .put("type", LEGACY_NAMES.getOrDefault(type.kind(), type.kind().name()));
    return type.is(Kind.STRUCT)
        ? field.put(
            "fields",
            Json.array(
                IntStream.range(0, type.fields().size())
                    .mapToObj(i -> field(type.storedName(i), type.fields().get(i).type()))
                    .toList()))
        : field;
  }

  private static Json cell(Object value) {
    return Json.object()
        .put(
            "v",
            value == null
                ? null
                : value instanceof List<?> list
                    ? Json.array(list, RestForms::cell)
                    : value instanceof Values.Struct struct
                        ? row(struct.values())
                        : value instanceof Instant
                            ? Long.toString(Moments.micros(value))
                            : Values.text(value));
  }
}
