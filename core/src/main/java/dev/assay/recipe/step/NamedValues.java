package dev.assay.recipe.step;

import static java.util.stream.Collectors.joining;

import dev.assay.error.AssayException;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Columns with their expressions, as several verbs read and give them. */
final class NamedValues {
  private NamedValues() {}

  /** A map of names to expressions. */
  static List<Expr.Alias> read(YamlNode node, Catalog tables) {
    List<Expr.Alias> values = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (YamlNode.Entry entry : node.entries()) {
      if (!seen.add(Schema.key(entry.key()))) {
        throw entry.keyNode().error(entry.key() + " is set twice.");
      }
      values.add(new Expr.Alias(entry.value().expr(tables), entry.key()));
    }
    return List.copyOf(values);
  }

  static Expr.Alias copy(String column) {
    return new Expr.Alias(Sql.column(column), column);
  }

  /** The items of a select list, none of which may share a name. */
  static List<Expr> distinct(List<Expr.Alias> columns) {
    Set<String> seen = new HashSet<>();
    for (Expr.Alias column : columns) {
      if (!seen.add(Schema.key(column.name()))) {
        throw new AssayException(
            "Two columns would be called " + column.name() + ". Rename or drop one first.");
      }
    }
    return List.copyOf(columns);
  }

  static String names(List<Expr.Alias> values) {
    return values.stream().map(Expr.Alias::name).collect(joining(", "));
  }

  static String list(List<Expr.Name> columns) {
    return columns.stream().map(Expr.Name::name).collect(joining(", "));
  }

  /** The one column that a node names. */
  static Expr.Name column(YamlNode node) {
    return new Expr.Name(node.text(), new Spot(node.place()));
  }
}
