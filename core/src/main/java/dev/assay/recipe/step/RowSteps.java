package dev.assay.recipe.step;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The verbs filter, validate, dedupe and correct. */
final class RowSteps {
  private RowSteps() {}

  static Step.Verb filter(YamlNode node, Catalog catalog) {
    Expr condition = node.expr(catalog);
    return input ->
        Stage.PerRow.keeping(
            input, requireCondition(condition, input, node), input.looksAround(condition));
  }

  static Step.Verb validate(YamlNode node, Catalog catalog) {
    Map<YamlNode, Expr> conditions = new LinkedHashMap<>();
    node.oneOrMore()
        .forEach(
            rule ->
                conditions.put(
                    rule,
                    (rule.isMap() ? rule.allowKeys("expect", "reason").get("expect") : rule)
                        .expr(catalog)));
    return input -> {
      List<Stage.Rejection> rejections = new ArrayList<>();
      conditions.forEach(
          (rule, condition) ->
              rejections.add(
                  new Stage.Rejection(
                      Sql.expr("{0} IS NOT TRUE", requireCondition(condition, input, rule)),
                      Sql.literal(
                          rule.isMap() && rule.has("reason")
                              ? rule.get("reason").text()
                              : "fails " + Sql.text(condition)))));
      return new Stage.PerRow(
          input.from(),
          List.of(Expr.Star.ALL),
          Optional.empty(),
          rejections,
          conditions.values().stream().anyMatch(input::looksAround),
          Map.of(),
          Optional.empty(),
          false,
          List.of());
    };
  }

  static Step.Verb dedupe(YamlNode node, Catalog unused) {
    boolean brief = node.isList() || (node.isScalar() && !node.isNull());
    Function<String, Optional<YamlNode>> option =
        key -> brief ? Optional.empty() : node.allowKeys("key", "by", "keep", "order_by").find(key);
    List<Expr.Name> key =
        brief
            ? node.names()
            : option
                .apply("key")
                .or(() -> option.apply("by"))
                .map(YamlNode::names)
                .orElse(List.of());
    boolean last =
        option
            .apply("keep")
            .map(keep -> keep.choice(List.of("first", "last")))
            .orElse("")
            .equals("last");
    List<Expr> stated = option.apply("order_by").map(YamlNode::sortKeys).orElse(List.of());
    return input -> {
      List<Column> columns =
          key.isEmpty()
              ? input.schema().columns()
              : key.stream().map(input.schema()::require).toList();
      if (key.isEmpty()
          && !input.accounting()
          && !input.numbered()
          && columns.stream().allMatch(column -> column.type().isGroupable())) {
        return new Stage.Rebuilt(Sql.query("SELECT DISTINCT * FROM {0}", input.from()));
      }
      List<Expr> order = new ArrayList<>(stated);
      // A table has no file order, so there the columns decide, which at least is the same each
      // time.
      order.addAll(
          input.numbered()
              ? List.of(input.row())
              : key.isEmpty()
                  ? List.of()
                  : input.schema().columns().stream()
                      .filter(column -> column.type().isOrderable() && !columns.contains(column))
                      .map(column -> Sql.column(column.name()))
                      .toList());
      return Stage.PerRow.keeping(
          input,
          Sql.expr(
              "ROW_NUMBER() OVER (PARTITION BY {0} ORDER BY {1}) = 1",
              columns.stream()
                  .map(column -> Sql.partitionKey(Sql.column(column.name()), column.type()))
                  .toList(),
              last ? order.stream().map(RowSteps::reversed).toList() : order),
          true);
    };
  }

  static Step.Verb correct(YamlNode node, Catalog unused) {
    node.allowKeys("key", "column", "from", "to");
    Expr.Name column = node.get("column").names().get(0);
    YamlNode key = node.get("key");
    YamlNode from = node.get("from");
    YamlNode to = node.get("to");
    if (key.entries().isEmpty()) {
      throw key.error("'key' finds the row, such as {payment_id: PAY-1}.");
    }
    return input -> {
      Expr found =
          Sql.and(
              key.entries().stream()
                  .map(entry -> is(entry.keyNode().names().get(0), entry.value(), input))
                  .toList());
      Expr wrong = Sql.and(List.of(found, is(column, from, input)));
      Expr fixed =
          new Expr.Call(
              "IF",
              List.of(
                  wrong, to.isNull() ? Sql.literal(null) : to.value(input.typeOf(column)), column),
              new Spot(to.place()));
      return Stage.PerRow.setting(input, Map.of(column.name(), fixed))
          .guarded(
              new Stage.Guard(
                  Sql.query(
                      "SELECT COUNTIF({0}) AS found, COUNTIF({1}) AS wrong FROM {2} HAVING wrong != 1",
                      found, wrong, input.from()),
                  rows -> {
                    String row = "with " + Sql.text(found);
                    return (rows.single().getLong("found") == 0
                            ? "There is no longer a row " + row
                            : rows.single().getLong("wrong") == 0
                                ? "The row "
                                    + row
                                    + " no longer has "
                                    + column.name()
                                    + " "
                                    + (from.isNull() ? "NULL" : from.text())
                                : rows.single().getLong("wrong")
                                    + " rows "
                                    + row
                                    + " have that value, and a correction is for one")
                        + ". Ask the owner again, then change or remove the step.";
                  }));
    };
  }

  private static Expr is(Expr.Name column, YamlNode value, Input input) {
    return value.isNull()
        ? Sql.expr("{0} IS NULL", column)
        : new Expr.Call(
            "$=", List.of(column, value.value(input.typeOf(column))), new Spot(value.place()));
  }

  private static Expr reversed(Expr key) {
    return key instanceof Expr.Sorted sorted
        ? new Expr.Sorted(sorted.value(), !sorted.descending(), !sorted.nullsFirst())
        : Sql.descending(key);
  }

  private static Expr requireCondition(Expr condition, Input input, YamlNode node) {
    Type type = Sql.analyse(condition, input.schema()).type();
    if (!type.is(Kind.BOOL)) {
      throw node.error("Expected a condition that is true or false, and this is " + type + ".");
    }
    return condition;
  }
}
