package dev.assay.recipe.step;

import dev.assay.error.AssayException;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Symbol;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One row for each group, which stands where the group's first row stood. */
record AggregateStep(List<Expr.Alias> keys, List<Expr.Alias> values) implements Action {
  static AggregateStep read(YamlNode node, Catalog tables) {
    node.allowKeys("by", "set");
    List<Expr.Alias> keys = new ArrayList<>();
    for (YamlNode key : node.find("by").map(YamlNode::oneOrMore).orElse(List.of())) {
      keys.addAll(
          key.isMap()
              ? NamedValues.read(key, tables)
              : List.of(new Expr.Alias(NamedValues.column(key), key.text())));
    }
    List<Expr.Alias> values =
        node.find("set").map(set -> NamedValues.read(set, tables)).orElse(List.of());
    if (keys.isEmpty() && values.isEmpty()) {
      throw node.error("'aggregate' needs 'by', 'set' or both.");
    }
    return new AggregateStep(List.copyOf(keys), values);
  }

  @Override
  public String subject() {
    return NamedValues.names(keys);
  }

  @Override
  public List<Expr> expressions() {
    return columns().stream().map(Expr.Alias::value).toList();
  }

  @Override
  public Width width() {
    return Width.ONLY_NAMED;
  }

  private List<Expr.Alias> columns() {
    return Stream.concat(keys.stream(), values.stream()).toList();
  }

  @Override
  public Stage plan(StepInput input) {
    List<Expr> items = new ArrayList<>(NamedValues.distinct(columns()));
    if (keys.isEmpty()
        && values.stream()
            .noneMatch(value -> Sql.analyse(value.value(), input.schema()).aggregates())) {
      throw new AssayException(
          "'aggregate' needs an aggregate, such as SUM(amount). For one value a row, use 'set'.");
    }
    if (input.numbered()) {
      items.add(Sql.as(Sql.expr("MIN($row)"), Symbol.ROW));
    }
    List<Expr> groups = keys.stream().map(key -> Sql.column(key.name())).toList();
    return new Stage.Rebuilt(
        Sql.query("SELECT {0} FROM {1} GROUP BY {2}", items, input.from(), groups),
        input.numbered(),
        false,
        false);
  }
}
