package dev.assay.check.foreign;

import dev.assay.check.Severity;
import dev.assay.check.rule.CheckedTable;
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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** One rule of a {@link DataplexSpec}. */
final class DataplexRule {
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

  private final YamlNode node;
  private final RuleInputs inputs;
  private final Map<String, YamlNode> rule;
  private final String kind;
  private final Map<String, YamlNode> terms;
  private final String name;

  /** {@code names} are those of the rules before it. */
  DataplexRule(YamlNode node, Set<String> names, RuleInputs inputs) {
    this.node = node;
    this.inputs = inputs;
    rule = DataplexSpec.fields(node);
    kind = kindOf(node);
    terms = Optional.ofNullable(rule.get(kind)).map(DataplexSpec::fields).orElse(Map.of());
    String column =
        Optional.ofNullable(rule.get("column")).map(found -> ":" + found.text()).orElse("");
    name =
        ForeignRules.unique(
            Optional.ofNullable(rule.get("name")).map(YamlNode::text).orElse(kind + column), names);
  }

  Rule read() {
    return switch (kind) {
      case "nonNullExpectation" -> onColumn((column, type) -> Sql.expr("{0} IS NOT NULL", column));
      case "rangeExpectation" -> onColumn(this::range);
      case "setExpectation" ->
          onColumn((column, type) -> ForeignRules.isOneOf(column, type, need("values")));
      case "regexExpectation" ->
          onColumn((column, type) -> ForeignRules.contains(column, need("regex")));
      case "uniquenessExpectation" ->
          onColumn(
              (column, type) ->
                  Sql.expr(
                      "{0} IS NOT NULL AND COUNT(*) OVER (PARTITION BY CAST({0} AS STRING)) = 1",
                      column));
      case "rowConditionExpectation" ->
          new ExpectRule(ofRows(), inputs.expr(need("sqlExpression")), true);
      case "tableConditionExpectation" ->
          new TableRule(RuleSettings.strict(name), inputs.expr(need("sqlExpression")));
      case "statisticRangeExpectation" -> statistic();
      case "sqlAssertion" -> {
        String text = need("sqlStatement").text().replace("${data()}", CheckedTable.SOURCE);
        yield new QueryRule(
            RuleSettings.strict(name), inputs.query(text, node.place(), table -> table));
      }
      default -> throw ForeignRules.refusal(node, kind);
    };
  }

  private static String kindOf(YamlNode node) {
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
    return kinds.get(0);
  }

  private YamlNode need(String key) {
    return Optional.ofNullable(terms.getOrDefault(key, rule.get(key)))
        .orElseThrow(() -> node.error(kind + " needs " + key + "."));
  }

  private RuleSettings ofRows() {
    String threshold = Optional.ofNullable(rule.get("threshold")).map(YamlNode::text).orElse("1");
    if (!threshold.matches("0?\\.\\d+|[01](\\.0*)?")) {
      throw node.error("The threshold is a share, from 0 to 1.");
    }
    BigDecimal mustPass =
        new BigDecimal(threshold).signum() == 0 ? BigDecimal.ONE : new BigDecimal(threshold);
    Optional<Expr> where =
        Optional.ofNullable(rule.get("column"))
            .filter(
                column ->
                    DataplexSpec.flag(rule, "ignoreNull") && !kind.equals("nonNullExpectation"))
            .map(column -> Sql.expr("{0} IS NOT NULL", ForeignRules.column(column)));
    return new RuleSettings(
        name, Severity.ERROR, BigDecimal.ONE.subtract(mustPass).movePointRight(2), true, where);
  }

  private Rule onColumn(BiFunction<Expr, Type, Expr> condition) {
    Expr.Name column = ForeignRules.column(need("column"));
    RuleSettings settings = ofRows();
    return ForeignRules.deferred(
        scope ->
            new ExpectRule(
                settings, condition.apply(column, scope.schema().require(column).type()), true));
  }

  private Rule statistic() {
    String function =
        need("statistic").choice(List.of("MEAN", "MIN", "MAX")).toUpperCase(Locale.ROOT);
    Expr statistic =
        new Expr.Call(
            function.equals("MEAN") ? "AVG" : function,
            List.of(ForeignRules.column(need("column"))),
            new Spot(node.place()));
    return ForeignRules.deferred(
        scope ->
            new TableRule(
                RuleSettings.strict(name),
                range(statistic, Sql.analyse(statistic, scope.schema()).type())));
  }

  private Expr range(Expr value, Type type) {
    List<Expr> sides = new ArrayList<>(List.of(Sql.expr("{0} IS NOT NULL", value)));
    Optional.ofNullable(terms.get("minValue"))
        .ifPresent(
            bound ->
                sides.add(
                    ForeignRules.compare(
                        DataplexSpec.flag(terms, "strictMinEnabled") ? ">" : ">=",
                        value,
                        type,
                        bound)));
    Optional.ofNullable(terms.get("maxValue"))
        .ifPresent(
            bound ->
                sides.add(
                    ForeignRules.compare(
                        DataplexSpec.flag(terms, "strictMaxEnabled") ? "<" : "<=",
                        value,
                        type,
                        bound)));
    return Sql.and(sides);
  }
}
