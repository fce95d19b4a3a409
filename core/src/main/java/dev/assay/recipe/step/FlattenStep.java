package dev.assay.recipe.step;

import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.report.Json;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Turns a struct's fields, or a JSON object's top-level keys, into columns in its place.
 *
 * @param fields empty for all: every field of a struct, or every key of any row
 */
record FlattenStep(Expr.Name column, Optional<List<Field>> fields, Optional<String> prefix)
    implements Action {
  private static final int MOST_KEYS = 1000;

  /** A new column, and where JSON has its value. */
  record Field(String name, String path) {
    static Field ofKey(String key) {
      String quoted = "\"" + key.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
      return new Field(
          key.isEmpty() ? "unnamed" : key, "$." + (key.matches("\\w+") ? key : quoted));
    }
  }

  static FlattenStep read(YamlNode node) {
    if (!node.isMap()) {
      return new FlattenStep(NamedValues.column(node), Optional.empty(), Optional.empty());
    }
    return new FlattenStep(
        NamedValues.column(node.allowKeys("column", "fields", "prefix").get("column")),
        node.find("fields").map(FlattenStep::fieldsIn),
        node.find("prefix").map(word -> word.plain().toString()));
  }

  private static List<Field> fieldsIn(YamlNode node) {
    return node.isMap()
        ? node.entries().stream().map(each -> new Field(each.key(), each.value().text())).toList()
        : node.texts().stream().map(Field::ofKey).toList();
  }

  @Override
  public String subject() {
    return column.name();
  }

  @Override
  public List<Expr> expressions() {
    return List.of(column);
  }

  @Override
  public Action informedBy(StepInput input) {
    Column own = flattened(input);
    if (fields.isPresent() || own.type().is(Kind.STRUCT)) {
      return this;
    }
    Rows keys =
        input
            .context()
            .ask(
                rows ->
                    Sql.query(
                        "SELECT DISTINCT $key FROM {1}, UNNEST(JSON_KEYS({0}, 1)) AS $key ORDER BY 1 LIMIT {2}",
                        json(own), rows, MOST_KEYS + 1));
    if (keys.size() > MOST_KEYS) {
      throw new AssayException(
          column.name() + " has more than 1,000 different keys. Name those to keep with 'fields'.");
    }
    List<Field> found =
        keys.stream()
            .map(row -> String.valueOf(row.get(0)))
            .map(key -> Field.ofKey(key.startsWith("\"") ? Json.parse(key).asText() : key))
            .toList();
    return new FlattenStep(column, Optional.of(found), prefix);
  }

  @Override
  public Stage plan(StepInput input) {
    Column own = flattened(input);
    boolean struct = own.type().is(Kind.STRUCT);
    List<Expr.Alias> items = new ArrayList<>();
    for (String name : input.schema().names()) {
      if (!name.equals(own.name())) {
        items.add(NamedValues.copy(name));
      } else if (struct) {
        List<String> wanted = fields.orElse(List.of()).stream().map(Field::name).toList();
        spread(column, own.type(), prefix.orElse(name + "_"), wanted, items);
      } else {
        fields.orElseThrow().forEach(field -> items.add(ofJson(field, own, input.schema())));
      }
    }
    if (items.isEmpty()) {
      throw new AssayException(own.name() + " has no keys, so no column would be left.");
    }
    return RowStage.selecting(input, items)
        .rejecting(struct ? List.of() : List.of(notAnObject(own)));
  }

  private Column flattened(StepInput input) {
    Column own = input.schema().require(column);
    if (Stream.of(Kind.STRUCT, Kind.STRING, Kind.JSON).noneMatch(own.type()::is)) {
      throw new AssayException(
          "'flatten' takes a struct or JSON, and %s is %s.%s"
              .formatted(
                  own.name(), own.type(), own.type().is(Kind.ARRAY) ? " Use 'unnest'." : ""));
    }
    return own;
  }

  private Expr json(Column own) {
    return own.type().is(Kind.STRING)
        ? Sql.expr("SAFE.PARSE_JSON({0}, wide_number_mode => 'round')", column)
        : column;
  }

  private Stage.Rejection notAnObject(Column own) {
    return new Stage.Rejection(
        Sql.expr(
            "{0} IS NOT NULL AND IFNULL(JSON_TYPE({1}), '') NOT IN ('object', 'null')",
            column, json(own)),
        Sql.literal(own.name() + " is not a JSON object"));
  }

  private Expr.Alias ofJson(Field field, Column own, Schema schema) {
    Expr nested =
        Sql.expr(
            own.type().is(Kind.JSON)
                ? "TO_JSON_STRING(JSON_QUERY({0}, {1}))"
                : "JSON_QUERY({0}, {1})",
            column,
            field.path());
    boolean clashes = schema.find(field.name()).filter(other -> !other.equals(own)).isPresent();
    return new Expr.Alias(
        Sql.expr(
            "COALESCE(JSON_VALUE({0}, {1}), NULLIF({2}, 'null'))", column, field.path(), nested),
        prefix.orElse(clashes ? own.name() + "_" : "") + field.name());
  }

  private void spread(
      Expr value, Type type, String start, List<String> wanted, List<Expr.Alias> items) {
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
        spread(field, inner, start + name + "_", List.of(), items);
      } else {
        items.add(new Expr.Alias(field, start + name));
      }
    }
  }
}
