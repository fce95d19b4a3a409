package dev.assay.check.foreign;

import static java.util.Objects.requireNonNull;

import dev.assay.check.ChecksFile;
import dev.assay.check.Severity;
import dev.assay.check.rule.ExpectRule;
import dev.assay.check.rule.QueryRule;
import dev.assay.check.rule.Rule;
import dev.assay.check.rule.RuleInputs;
import dev.assay.check.rule.RuleSettings;
import dev.assay.check.rule.TableRule;
import dev.assay.report.Figures;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.type.Type;
import dev.assay.yaml.YamlNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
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
  private static final List<String> COMMON_KEYS =
      List.of(
          "column",
          "ignoreNull",
          "dimension",
          "threshold",
          "name",
          "description",
          "suspended",
          "attributes",
          "debugQueries");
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
            .map(this::rule)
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

  private Rule rule(YamlNode node) {
    Map<String, YamlNode> rule = fields(node);
    List<String> kinds =
        node.keys().stream()
            .map(DataplexSpec::camel)
            .filter(key -> !COMMON_KEYS.contains(key))
            .toList();
    if (kinds.size() != 1) {
      throw node.error(
          "A Dataplex rule has one expectation, and this has "
              + (kinds.isEmpty() ? "none" : Figures.list(kinds))
              + ".");
    }
    String kind = kinds.get(0);
    Map<String, YamlNode> terms =
        Optional.ofNullable(rule.get(kind)).map(DataplexSpec::fields).orElse(Map.of());
    Function<String, YamlNode> need =
        key ->
            Optional.ofNullable(terms.getOrDefault(key, rule.get(key)))
                .orElseThrow(() -> node.error(kind + " needs " + key + "."));
    String threshold = Optional.ofNullable(rule.get("threshold")).map(YamlNode::text).orElse("1");
    if (!threshold.matches("0?\\.\\d+|[01](\\.0*)?")) {
      throw node.error("The threshold is a share, from 0 to 1.");
    }
    BigDecimal mustPass =
        new BigDecimal(threshold).signum() == 0 ? BigDecimal.ONE : new BigDecimal(threshold);
    String name =
        ForeignRules.unique(
            rule.containsKey("name")
                ? need.apply("name").text()
                : kind + (rule.containsKey("column") ? ":" + need.apply("column").text() : ""),
            names);
    boolean skipsNulls =
        flag(rule, "ignoreNull")
            && rule.containsKey("column")
            && !kind.equals("nonNullExpectation");
    RuleSettings ofRows =
        new RuleSettings(
            name,
            Severity.ERROR,
            BigDecimal.ONE.subtract(mustPass).movePointRight(2),
            true,
            skipsNulls
                ? Optional.of(
                    Sql.expr("{0} IS NOT NULL", ForeignRules.column(need.apply("column"))))
                : Optional.empty());
    Function<BiFunction<Expr, Type, Expr>, Rule> onColumn =
        condition -> {
          Expr.Name column = ForeignRules.column(need.apply("column"));
          return ForeignRules.deferred(
              scope ->
                  new ExpectRule(
                      ofRows,
                      condition.apply(column, scope.rows().schema().require(column).type()),
                      true));
        };
    return switch (kind) {
      case "nonNullExpectation" ->
          onColumn.apply((column, type) -> Sql.expr("{0} IS NOT NULL", column));
      case "rangeExpectation" -> onColumn.apply((column, type) -> range(column, type, terms));
      case "setExpectation" ->
          onColumn.apply(
              (column, type) -> ForeignRules.isOneOf(column, type, need.apply("values")));
      case "regexExpectation" ->
          onColumn.apply((column, type) -> ForeignRules.contains(column, need.apply("regex")));
      case "uniquenessExpectation" ->
          onColumn.apply(
              (column, type) ->
                  Sql.expr(
                      "{0} IS NOT NULL AND COUNT(*) OVER (PARTITION BY CAST({0} AS STRING)) = 1",
                      column));
      case "rowConditionExpectation" ->
          new ExpectRule(ofRows, inputs.expr(need.apply("sqlExpression")), true);
      case "tableConditionExpectation" ->
          new TableRule(RuleSettings.strict(name), inputs.expr(need.apply("sqlExpression")));
      case "statisticRangeExpectation" -> {
        Expr statistic =
            new Expr.Call(
                need.apply("statistic")
                    .choice(List.of("MEAN", "MIN", "MAX"))
                    .toUpperCase(Locale.ROOT)
                    .replace("MEAN", "AVG"),
                List.of(ForeignRules.column(need.apply("column"))),
                new Spot(node.place()));
        yield ForeignRules.deferred(
            scope ->
                new TableRule(
                    RuleSettings.strict(name),
                    range(statistic, Sql.analyse(statistic, scope.rows().schema()).type(), terms)));
      }
      case "sqlAssertion" ->
          new QueryRule(
              RuleSettings.strict(name),
              inputs.query(
                  need.apply("sqlStatement").text().replace("${data()}", "source"),
                  node.place(),
                  table -> table));
      default -> throw ForeignRules.refusal(node, kind);
    };
  }

  private static Expr range(Expr value, Type type, Map<String, YamlNode> terms) {
    List<Expr> sides = new ArrayList<>(List.of(Sql.expr("{0} IS NOT NULL", value)));
    Optional.ofNullable(terms.get("minValue"))
        .ifPresent(
            bound ->
                sides.add(
                    ForeignRules.compare(
                        flag(terms, "strictMinEnabled") ? ">" : ">=", value, type, bound)));
    Optional.ofNullable(terms.get("maxValue"))
        .ifPresent(
            bound ->
                sides.add(
                    ForeignRules.compare(
                        flag(terms, "strictMaxEnabled") ? "<" : "<=", value, type, bound)));
    return Sql.and(sides);
  }

  private static boolean flag(Map<String, YamlNode> fields, String key) {
    return Optional.ofNullable(fields.get(key)).map(YamlNode::bool).orElse(false);
  }

  /** The keys that have a value, in camel case. */
  private static Map<String, YamlNode> fields(YamlNode node) {
    Map<String, YamlNode> fields = new LinkedHashMap<>();
    for (YamlNode.Entry entry : node.entries()) {
      if (!entry.value().isNull() && !"".equals(entry.value().plain())) {
        fields.put(camel(entry.key()), entry.value());
      }
    }
    return fields;
  }

  private static String camel(String key) {
    return Pattern.compile("_(.)")
        .matcher(key)
        .replaceAll(letter -> Matcher.quoteReplacement(letter.group(1).toUpperCase(Locale.ROOT)));
  }
}
