package dev.assay.check;

import dev.assay.alert.Channel;
import dev.assay.check.rule.ColumnRule;
import dev.assay.check.rule.Rule;
import dev.assay.check.rule.RuleInputs;
import dev.assay.check.rule.RuleKinds;
import dev.assay.check.rule.UniqueRule;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.yaml.Cron;
import dev.assay.yaml.Measure;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads Assay's own checks format. */
final class ChecksReader {
  static final List<String> KEYS =
      List.of(
          "assay",
          "source",
          "purpose",
          "where",
          "measure",
          "key",
          "order_by",
          "columns",
          "rules",
          "decisions",
          "schedule",
          "params",
          "notify");

  private ChecksReader() {}

  static ChecksFile read(YamlNode root, RuleInputs inputs) {
    if (root.isMap() && root.has("steps")) {
      throw root.error("This is a recipe, not a checks file. Use assay run.");
    }
    root.requireVersion().allowKeys(KEYS);
    root.find("schedule").ifPresent(Cron::read);
    Channel.listIn(root);
    Optional<Expr> where = root.find("where").map(inputs::expr);
    List<Rule> rules = rules(root, inputs);
    return new ChecksFile(
        root.file(),
        root.find("source").map(YamlNode::source),
        root.find("purpose").map(YamlNode::text).orElse("its purpose"),
        where,
        root.find("measure").map(Measure::read),
        root.find("order_by").map(YamlNode::sortKeys).orElse(List.of()),
        rules,
        Decision.listIn(root),
        inputs.sources(),
        List.of());
  }

  private static List<Rule> rules(YamlNode root, RuleInputs inputs) {
    List<Rule> rules = new ArrayList<>();
    root.find("key").map(UniqueRule::readKey).ifPresent(rules::add);
    Set<String> columns = new HashSet<>();
    for (YamlNode.Entry column : root.find("columns").map(YamlNode::entries).orElse(List.of())) {
      if (!columns.add(Schema.key(column.key()))) {
        throw column
            .keyNode()
            .error(
                "The column "
                    + column.key()
                    + " has rules already, under the same name in another case. Put them in one entry.");
      }
      rules.add(ColumnRule.read(column, inputs));
    }
    Set<String> names = new HashSet<>();
    for (YamlNode rule : root.find("rules").map(YamlNode::items).orElse(List.of())) {
      rules.add(RuleKinds.read(rule, inputs));
      YamlNode name = rule.get("name");
      // A decision finds its rule whatever the case.
      if (!names.add(Schema.key(name.text()))) {
        throw name.error("Two rules are called " + name.text() + ". Rename one.");
      }
    }
    return rules;
  }
}
