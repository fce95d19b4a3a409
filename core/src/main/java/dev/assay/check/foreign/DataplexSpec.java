package dev.assay.check.foreign;

import static java.util.Objects.requireNonNull;

import dev.assay.check.ChecksFile;
import dev.assay.check.rule.Rule;
import dev.assay.check.rule.RuleInputs;
import dev.assay.yaml.YamlNode;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a Dataplex data quality spec, in which NULL fails unless it is ignored, and a threshold is
 * the share that must pass.
 */
public final class DataplexSpec {
  private static final List<String> SPEC_KEYS =
      List.of(
          "rules",
          "rowFilter",
          "samplingPercent",
          "postScanActions",
          "catalogPublishingEnabled",
          "enableCatalogBasedRules",
          "filter");
  private final RuleInputs inputs;
  private final Set<String> names = new HashSet<>();

  public DataplexSpec(RuleInputs inputs) {
    this.inputs = inputs;
  }

  public static boolean recognises(YamlNode root) {
    return root.isMap()
        && !root.has("assay")
        && root.find("rules")
            .filter(YamlNode::isList)
            .filter(
                rules ->
                    rules.items().stream()
                        .anyMatch(
                            rule ->
                                rule.isMap()
                                    && rule.keys().stream()
                                        .anyMatch(
                                            key ->
                                                key.matches(
                                                    "dimension|.*(_e|E)xpectation|sql_?[aA]ssertion"))))
            .isPresent();
  }

  public ChecksFile read(YamlNode root) {
    Map<String, YamlNode> spec = fields(root);
    spec.forEach(
        (key, value) -> {
          boolean samples =
              key.equals("samplingPercent") && !value.text().matches("(0|100)(\\.0*)?");
          if (samples
              || !SPEC_KEYS.contains(key)
              || key.equals("filter")
              || (key.equals("enableCatalogBasedRules") && value.bool())
              || (key.equals("postScanActions") && !value.entries().isEmpty())) {
            throw ForeignRules.refusal(value, key);
          }
        });
    List<Rule> rules =
        requireNonNull(spec.get("rules")).items().stream()
            .filter(rule -> !flag(fields(rule), "suspended"))
            .map(rule -> new DataplexRule(rule, names, inputs).read())
            .toList();
    return new ChecksFile(
        root.file(),
        Optional.empty(),
        "the Dataplex spec " + root.file().getFileName(),
        Optional.ofNullable(spec.get("rowFilter")).map(inputs::expr),
        Optional.empty(),
        List.of(),
        rules,
        List.of(),
        inputs.sources(),
        List.of());
  }

  static boolean flag(Map<String, YamlNode> fields, String key) {
    return Optional.ofNullable(fields.get(key)).map(YamlNode::bool).orElse(false);
  }

  /** The keys that have a value, in camel case. */
  static Map<String, YamlNode> fields(YamlNode node) {
    Map<String, YamlNode> fields = new LinkedHashMap<>();
    for (YamlNode.Entry entry : node.entries()) {
      if (!entry.value().isNull() && !"".equals(entry.value().plain())) {
        fields.put(camel(entry.key()), entry.value());
      }
    }
    return fields;
  }

  static String camel(String key) {
    return Pattern.compile("_(.)")
        .matcher(key)
        .replaceAll(letter -> Matcher.quoteReplacement(letter.group(1).toUpperCase(Locale.ROOT)));
  }
}
