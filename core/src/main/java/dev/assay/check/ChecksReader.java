package dev.assay.check;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.tree.Catalog;
import dev.assay.sql.tree.Expr;
import dev.assay.yaml.Cron;
import dev.assay.yaml.Measure;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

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
          "schedule");
  private final Catalog catalog;
  private final Map<String, BiFunction<Terms, YamlNode, Rule>> kinds = new LinkedHashMap<>();

  ChecksReader(Catalog catalog) {
    this.catalog = catalog;
    kinds.put(
        "expect",
        (terms, rule) ->
            new ExpectRule(
                terms,
                rule.get("expect").expr(catalog),
                rule.find("nulls")
                    .map(nulls -> nulls.choice(List.of("skip", "fail")))
                    .orElse("")
                    .equals("fail")));
    kinds.put("table", (terms, rule) -> new TableRule(terms, rule.get("table").expr(catalog)));
    kinds.put("query", (terms, rule) -> new QueryRule(terms, rule.get("query").query(catalog)));
    kinds.put(
        "unique",
        (terms, rule) ->
            new UniqueRule(
                terms,
                rule.get("unique").texts().equals(List.of("*"))
                    ? List.of()
                    : names(rule.get("unique")),
                UniqueRule.Role.RULE));
    kinds.put("gaps", (terms, rule) -> new GapsRule(terms, rule.get("gaps")));
    kinds.put("freshness", (terms, rule) -> new FreshnessRule(terms, rule.get("freshness")));
    kinds.put("volume", (terms, rule) -> new VolumeRule(terms, rule.get("volume")));
    kinds.put("drift", (terms, rule) -> new DriftRule(terms, rule.get("drift")));
  }

  ChecksFile read(YamlNode root) {
    if (root.isMap() && root.has("steps")) {
      throw root.error("This is a recipe, not a checks file. Use assay run.");
    }
    root.requireVersion().allowKeys(KEYS);
    root.find("schedule").ifPresent(Cron::read);
    List<ColumnRule> columns = new ArrayList<>();
    List<Rule> rules = new ArrayList<>();
    root.find("columns")
        .ifPresent(
            node -> node.entries().forEach(entry -> columns.add(ColumnRule.read(entry, catalog))));
    root.find("key")
        .ifPresent(
            key -> rules.add(new UniqueRule(Terms.strict("key"), names(key), UniqueRule.Role.KEY)));
    Set<String> names = new HashSet<>();
    for (YamlNode rule : root.find("rules").map(YamlNode::items).orElse(List.of())) {
      rule.allowKeys(
          Stream.concat(
                  kinds.keySet().stream(),
                  Stream.of("name", "why", "severity", "tolerate", "where", "nulls"))
              .toList());
      String name = rule.get("name").text();
      if (!names.add(name)) {
        throw rule.get("name").error("Two rules are called " + name + ". Rename one.");
      }
      if (rule.has("nulls") && !rule.has("expect")) {
        throw rule.get("nulls").error("'nulls' belongs to an 'expect' rule.");
      }
      rules.add(
          requireNonNull(kinds.get(rule.oneOf(kinds.keySet()).key()))
              .apply(Terms.read(name, rule, catalog), rule));
    }
    return new ChecksFile(
        root.file(),
        root.find("source").map(YamlNode::source),
        root.find("purpose").map(YamlNode::text).orElse("its purpose"),
        root.find("where").map(where -> where.expr(catalog)),
        root.find("measure").map(Measure::read),
        root.find("order_by").map(YamlNode::sortKeys).orElse(List.of()),
        columns,
        rules,
        root.find("decisions").map(YamlNode::items).orElse(List.of()).stream()
            .map(Decision::read)
            .toList());
  }

  static List<Expr.Name> names(YamlNode node) {
    if (node.oneOrMore().isEmpty()) {
      throw node.error("Name at least one column.");
    }
    return node.names();
  }
}
