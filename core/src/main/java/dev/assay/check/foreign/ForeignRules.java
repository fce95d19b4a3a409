package dev.assay.check.foreign;

import dev.assay.check.rule.Rule;
import dev.assay.check.rule.RuleScope;
import dev.assay.error.AssayException;
import dev.assay.error.Names;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.type.Type;
import dev.assay.yaml.YamlNode;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Builds Assay's rules from the parts that other tools' formats share. */
final class ForeignRules {
  private ForeignRules() {}

  /** A rule that is made only once the table's columns and their types are known. */
  static Rule deferred(Function<RuleScope, Rule> maker) {
    return scope -> maker.apply(scope).prepare(scope);
  }

  static Expr.Name column(YamlNode name) {
    return name.names().get(0);
  }

  static Expr compare(String operator, Expr value, Type type, YamlNode bound) {
    return new Expr.Call(
        "$" + operator, List.of(value, bound.value(type)), new Spot(bound.place()));
  }

  static Expr isOneOf(Expr value, Type type, YamlNode values) {
    return Sql.expr(
        "{0} IN ({1})",
        value,
        values.items().stream()
            .filter(item -> !item.isNull())
            .map(item -> item.value(type))
            .toList());
  }

  static Expr contains(Expr value, YamlNode regex) {
    return new Expr.Call(
        "REGEXP_CONTAINS",
        List.of(Sql.expr("CAST({0} AS STRING)", value), Sql.literal(regex.text())),
        new Spot(regex.place()));
  }

  static String unique(String name, Set<String> taken) {
    return Names.numberedIfTaken(name, taken::add);
  }

  static AssayException refusal(YamlNode node, String construct) {
    return node.error(
        "Assay cannot honour "
            + construct
            + ". Remove it, or write the rule in Assay's own format.");
  }
}
