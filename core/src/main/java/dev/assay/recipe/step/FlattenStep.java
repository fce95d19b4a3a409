package dev.assay.recipe.step;

import dev.assay.report.Json;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a struct's fields, or a JSON object's top-level keys, into columns in its place. */
final class FlattenStep implements Step.Verb {
  private static final int MOST_KEYS = 1000;
  private final YamlNode node;
  private final Expr.Name column;
  private final Optional<YamlNode> fields;
  private @Nullable List<String> keys;

  FlattenStep(YamlNode node, Catalog unused) {
    this.node = node;
    column =
        (node.isMap() ? node.allowKeys("column", "fields", "prefix").get("column") : node)
            .names()
            .get(0);
    fields = node.isMap() ? node.find("fields") : Optional.empty();
  }

  @Override
  public Stage plan(Input input) {
    Column own = input.schema().require(column);
    boolean struct = own.type().is(Kind.STRUCT);
    if (!struct && !own.type().is(Kind.STRING) && !own.type().is(Kind.JSON)) {
      throw node.error(
          "'flatten' takes a struct or JSON, and "
              + own.name()
              + " is "
              + own.type()
              + (own.type().is(Kind.ARRAY) ? ". Use 'unnest'." : "."));
    }
    Optional<String> prefix =
        node.isMap() ? node.find("prefix").map(word -> word.plain().toString()) : Optional.empty();
    Expr json = own.type().is(Kind.STRING) ? Sql.expr("SAFE.PARSE_JSON({0})", column) : column;
    List<Expr> items = new ArrayList<>();
    for (String name : input.schema().names()) {
      if (!name.equals(own.name())) {
        items.add(Sql.as(Sql.column(name), name));
      } else if (struct) {
        spread(
            column,
            own.type(),
            prefix.orElse(name + "_"),
            fields.map(YamlNode::texts).orElse(List.of()),
            items);
      } else {
        paths(input, json)
            .forEach(
                (key, path) ->
                    items.add(
                        Sql.as(
                            Sql.expr(
                                "COALESCE(JSON_VALUE({0}, {1}), NULLIF({2}, 'null'))",
                                column,
                                path,
                                Sql.expr(
                                    own.type().is(Kind.JSON)
                                        ? "TO_JSON_STRING(JSON_QUERY({0}, {1}))"
                                        : "JSON_QUERY({0}, {1})",
                                    column,
                                    path)),
                            prefix.orElse(
                                    input.schema().find(key).isPresent()
                                            && !key.equalsIgnoreCase(name)
                                        ? name + "_"
                                        : "")
                                + key)));
      }
    }
    return ColumnSteps.distinct(node, input, items)
        .rejecting(
            struct
                ? List.of()
                : List.of(
                    new Stage.Rejection(
                        Sql.expr(
                            "{0} IS NOT NULL AND IFNULL(JSON_TYPE({1}), '') NOT IN ('object', 'null')",
                            column, json),
                        Sql.literal(own.name() + " is not a JSON object"))));
  }

  private void spread(Expr value, Type type, String prefix, List<String> wanted, List<Expr> items) {
    for (String name :
        wanted.isEmpty() ? type.fields().stream().map(Type.Field::name).toList() : wanted) {
      Expr field = new Expr.Field(value, name, column.spot());
      Type inner =
          type.fields().stream()
              .filter(each -> each.name().equalsIgnoreCase(name))
              .map(Type.Field::type)
              .findFirst()
              .orElse(Type.STRING);
      if (inner.is(Kind.STRUCT)) {
        spread(field, inner, prefix + name + "_", List.of(), items);
      } else {
        items.add(Sql.as(field, prefix + name));
      }
    }
  }

  /** The new columns, each with its path. Without {@code fields}, every key of any row. */
  private Map<String, String> paths(Input input, Expr json) {
    Map<String, String> paths = new LinkedHashMap<>();
    if (fields.isPresent() && fields.get().isMap()) {
      fields.get().entries().forEach(entry -> paths.put(entry.key(), entry.value().text()));
      return paths;
    }
    if (keys == null) {
      keys =
          fields
              .map(YamlNode::texts)
              .orElseGet(
                  () ->
                      input
                          .others()
                          .ask(
                              Sql.query(
                                  "SELECT DISTINCT assay_key FROM {1}, UNNEST(JSON_KEYS({0}, 1)) AS assay_key ORDER BY 1 LIMIT {2}",
                                  json, input.from(), MOST_KEYS + 1))
                          .stream()
                          .map(row -> String.valueOf(row.get(0)))
                          .map(key -> key.startsWith("\"") ? Json.parse(key).asText() : key)
                          .toList());
    }
    if (keys.size() > MOST_KEYS) {
      throw node.error(
          column.name() + " has more than 1,000 different keys. Name those to keep with 'fields'.");
    }
    keys.forEach(
        key ->
            paths.put(
                key.isEmpty() ? "unnamed" : key,
                "$."
                    + (key.matches("\\w+")
                        ? key
                        : "\"" + key.replace("\\", "\\\\").replace("\"", "\\\"") + "\"")));
    return paths;
  }
}
