package dev.assay.recipe.step;

import dev.assay.engine.Engine;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The verbs that make new rows: aggregate, union, unnest and sql. */
final class ReshapeSteps {
  private ReshapeSteps() {}

  static Step.Verb aggregate(YamlNode node, Catalog catalog) {
    node.allowKeys("by", "set");
    Map<String, Expr> keys = new LinkedHashMap<>();
    for (YamlNode key : node.find("by").map(YamlNode::oneOrMore).orElse(List.of())) {
      if (key.isMap()) {
        keys.putAll(ColumnSteps.expressions(key, catalog));
      } else {
        keys.put(key.text(), key.names().get(0));
      }
    }
    Map<String, Expr> values =
        node.find("set").map(set -> ColumnSteps.expressions(set, catalog)).orElse(Map.of());
    if (keys.isEmpty() && values.isEmpty()) {
      throw node.error("'aggregate' needs 'by', 'set' or both.");
    }
    return input -> {
      List<Expr> items = new ArrayList<>();
      Stream.of(keys, values)
          .forEach(named -> named.forEach((name, value) -> items.add(Sql.as(value, name))));
      ColumnSteps.distinct(node, input, items);
      if (keys.isEmpty()
          && values.values().stream()
              .noneMatch(value -> Sql.analyse(value, input.schema()).aggregates())) {
        throw node.error(
            "'aggregate' needs an aggregate, such as SUM(amount). For one value a row, use 'set'.");
      }
      // Groups stand where their first row stood.
      if (input.numbered()) {
        items.add(Sql.as(Sql.expr("MIN({0})", input.row()), Engine.ROW));
      }
      return new Stage.Rebuilt(
          Sql.query(
              "SELECT {0} FROM {1} GROUP BY {2}", items, input.from(), Sql.columns(keys.keySet())));
    };
  }

  static Step.Verb union(YamlNode node, Catalog catalog) {
    boolean detailed = node.isMap() && node.has("with");
    boolean fills =
        detailed
            && node.allowKeys("with", "allow_missing")
                .find("allow_missing")
                .map(YamlNode::bool)
                .orElse(false);
    List<Feed> feeds =
        (detailed ? node.get("with") : node)
            .oneOrMore().stream().map(each -> Feed.read(each, catalog)).toList();
    return input -> {
      List<Input> parts =
          Stream.concat(Stream.of(input), feeds.stream().map(input.others()::read)).toList();
      Map<String, String> names = new LinkedHashMap<>();
      parts.forEach(
          part -> part.schema().names().forEach(name -> names.putIfAbsent(Schema.key(name), name)));
      List<Query> selects = new ArrayList<>();
      for (Input part : parts) {
        List<String> lacking =
            names.values().stream().filter(name -> part.schema().find(name).isEmpty()).toList();
        if (!lacking.isEmpty() && !fills) {
          throw node.error(
              (selects.isEmpty() ? "The input" : feeds.get(selects.size() - 1).source().location())
                  + " lacks "
                  + Figures.list(lacking, 5)
                  + ". To fill with NULL, write union: {with: ..., allow_missing: true}.");
        }
        List<Expr> items =
            names.values().stream()
                .map(
                    name ->
                        Sql.as(lacking.contains(name) ? Sql.literal(null) : Sql.column(name), name))
                .collect(Collectors.toCollection(ArrayList::new));
        if (parts.stream().allMatch(Input::numbered)) {
          items.add(
              Sql.as(Sql.expr("{0} + {1}", part.row(), (long) selects.size() << 40), Engine.ROW));
        }
        selects.add(Sql.query("SELECT {0} FROM {1}", items, part.from()));
      }
      return new Stage.Rebuilt(
          new Query.SetOperation("UNION ALL", selects, new Spot(node.place())));
    };
  }

  /** One row for each element. A row with none stays, with NULL. */
  static Step.Verb unnest(YamlNode node, Catalog unused) {
    Expr.Name column =
        (node.isMap() ? node.allowKeys("column", "as", "offset").get("column") : node)
            .names()
            .get(0);
    Function<String, Optional<String>> option =
        key -> node.isMap() ? node.find(key).map(YamlNode::text) : Optional.empty();
    return input -> {
      Column own = input.schema().require(column);
      Expr array =
          own.type().is(Kind.ARRAY)
              ? column
              : Sql.expr(
                  "IFNULL(JSON_VALUE_ARRAY({0}), IFNULL({1}, IF({0} IS NULL, NULL, ERROR({2}))))",
                  column,
                  new Expr.Call(
                      "JSON_QUERY_ARRAY",
                      List.of(
                          own.type().is(Kind.JSON)
                              ? Sql.expr("TO_JSON_STRING({0})", column)
                              : column),
                      column.spot()),
                  "A cell of "
                      + own.name()
                      + " is not a JSON array. Reject such rows in a validate step first.");
      List<Expr> items =
          input.schema().names().stream()
              .map(
                  name ->
                      name.equals(own.name())
                          ? Sql.as(Sql.column("assay_element"), option.apply("as").orElse(name))
                          : Sql.as(Sql.column("input", name), name))
              .collect(Collectors.toCollection(ArrayList::new));
      option.apply("offset").ifPresent(name -> items.add(Sql.as(Sql.column("assay_offset"), name)));
      ColumnSteps.distinct(node, input, items);
      if (input.numbered()) {
        items.add(
            Sql.as(
                Sql.expr("ROW_NUMBER() OVER (ORDER BY {0}, assay_offset)", input.row()),
                Engine.ROW));
      }
      return new Stage.Rebuilt(
          Sql.query(
              "SELECT {0} FROM {1} LEFT JOIN UNNEST({2}) AS assay_element WITH OFFSET AS assay_offset",
              items, input.from().as("input"), array));
    };
  }

  /** Any query over the table {@code input}. */
  static Step.Verb sql(YamlNode node, Catalog catalog) {
    Query query = node.query(catalog);
    return input ->
        new Stage.Rebuilt(
            new Query.With(
                false,
                List.of(
                    new Query.Cte(
                        "input",
                        Sql.query(
                            "SELECT {0} FROM {1} ORDER BY {2}",
                            input.numbered() || input.accounting()
                                ? input.columns()
                                : List.of(Expr.Star.ALL),
                            input.from(),
                            input.numbered() ? List.of(input.row()) : List.of()),
                        "")),
                query));
  }
}
