package dev.assay.check.rule;

import dev.assay.sql.tree.Expr;
import dev.assay.yaml.YamlNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The kinds of rule that a checks file can hold, by their keys. */
public final class RuleKinds {
  private static final Map<String, Reader> KINDS = new LinkedHashMap<>();

  private interface Reader {
    Rule read(RuleSettings settings, YamlNode rule, RuleInputs inputs);
  }

  static {
    KINDS.put("expect", ExpectRule::read);
    KINDS.put("table", TableRule::read);
    KINDS.put("query", QueryRule::read);
    KINDS.put("unique", UniqueRule::read);
    KINDS.put("references", ReferencesRule::read);
    KINDS.put("reconcile", ReconcileRule::read);
    KINDS.put("gaps", GapsRule::read);
    KINDS.put("freshness", FreshnessRule::read);
    KINDS.put("volume", VolumeRule::read);
    KINDS.put("drift", DriftRule::read);
  }

  private RuleKinds() {}

  public static Rule read(YamlNode rule, RuleInputs inputs) {
    List<String> keys = new ArrayList<>(KINDS.keySet());
    keys.addAll(List.of("name", "why", "severity", "tolerate", "where", "nulls"));
    rule.allowKeys(keys);
    if (rule.has("nulls") && !rule.has("expect")) {
      throw rule.get("nulls").error("'nulls' belongs to an 'expect' rule.");
    }
    RuleSettings settings = RuleSettings.read(rule.get("name").text(), rule, inputs);
    return Objects.requireNonNull(KINDS.get(rule.oneOf(KINDS.keySet()).key()))
        .read(settings, rule, inputs);
  }

  static List<Expr.Name> someColumns(YamlNode node) {
    if (node.oneOrMore().isEmpty()) {
      throw node.error("Name at least one column.");
    }
    return node.names();
  }
}
