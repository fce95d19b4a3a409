package dev.assay.recipe.step;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.yaml.YamlNode;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The verbs set, rename, drop and keep. */
final class ColumnSteps {
  private ColumnSteps() {}

  static Step.Verb set(YamlNode node, Catalog catalog) {
    Map<String, Expr> values = expressions(node, catalog);
    if (values.isEmpty()) {
      throw node.error("'set' needs a column and its expression.");
    }
    return input -> Stage.PerRow.setting(input, values);
  }

  static Map<String, Expr> expressions(YamlNode node, Catalog catalog) {
    Map<String, Expr> values = new LinkedHashMap<>();
    Set<String> seen = new HashSet<>();
    for (YamlNode.Entry entry : node.entries()) {
      if (!seen.add(Schema.key(entry.key()))) {
        throw entry.keyNode().error(entry.key() + " is set twice.");
      }
      values.put(entry.key(), entry.value().expr(catalog));
    }
    return values;
  }

  static Step.Verb rename(YamlNode node, Catalog unused) {
    List<YamlNode.Entry> entries = node.entries();
    return input -> {
      Map<String, String> names = new HashMap<>();
      entries.forEach(
          entry ->
              names.put(
                  input.schema().require(entry.key(), entry.keyNode().place()).name(),
                  entry.value().text()));
      return distinct(
          node,
          input,
          input.schema().names().stream()
              .map(name -> Sql.as(Sql.column(name), names.getOrDefault(name, name)))
              .toList());
    };
  }

  static Step.Verb drop(YamlNode node, Catalog unused) {
    List<Expr.Name> names = node.names();
    return input -> {
      List<String> dropped =
          names.stream().map(name -> input.schema().require(name).name()).distinct().toList();
      if (dropped.size() == input.schema().columns().size()) {
        throw node.error("This would drop every column.");
      }
      return Stage.PerRow.selecting(
          input, List.of(new Expr.Star(null, dropped, List.of(), List.of(), Spot.NONE)));
    };
  }

  static Step.Verb keep(YamlNode node, Catalog unused) {
    List<Expr.Name> names = node.names();
    if (names.isEmpty()) {
      throw node.error("'keep' needs at least one column.");
    }
    return input ->
        distinct(
            node,
            input,
            names.stream()
                .map(name -> input.schema().require(name).name())
                .map(name -> Sql.as(Sql.column(name), name))
                .toList());
  }

  /** Selects named items, none of which may share a name. */
  static Stage.PerRow distinct(YamlNode node, Input input, List<Expr> items) {
    Set<String> seen = new HashSet<>();
    for (Expr item : items) {
      if (item instanceof Expr.Alias alias && !seen.add(Schema.key(alias.name()))) {
        throw node.error(
            "Two columns would be called " + alias.name() + ". Rename or drop one first.");
      }
    }
    return Stage.PerRow.selecting(input, items);
  }
}
