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
    return Json.object()
        .put("fields", Json.array(schema.all(), column -> field(column.name(), column.type())));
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
