package dev.assay.check.foreign;

import static java.util.stream.Collectors.joining;

import dev.assay.check.ChecksFile;
import dev.assay.check.Severity;
import dev.assay.check.rule.ColumnRule;
import dev.assay.check.rule.ExpectRule;
import dev.assay.check.rule.Rule;
import dev.assay.check.rule.RuleInputs;
import dev.assay.check.rule.RuleScope;
import dev.assay.check.rule.RuleSettings;
import dev.assay.check.rule.TableRule;
import dev.assay.check.rule.UniqueRule;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.yaml.YamlNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** Reads an Open Data Contract Standard 3 contract of one table. */
public final class OdcsContract {
  private static final Map<String, String> OPERATORS =
      Map.of(
          "mustBe",
          "=",
          "mustNotBe",
          "!=",
          "mustBeGreaterThan",
          ">",
          "mustBeGreaterOrEqualTo",
          ">=",
          "mustBeLessThan",
          "<",
          "mustBeLessOrEqualTo",
          "<=");
  private static final Map<String, String> BOUNDS =
      Map.of(
          "minimum",
          ">=",
          "maximum",
          "<=",
          "exclusiveMinimum",
          ">",
          "exclusiveMaximum",
          "<",
          "minLength",
          ">=",
          "maxLength",
          "<=");
  private static final Map<String, Type> TYPES =
      Map.of(
          "string",
          Type.STRING,
          "integer",
          Type.INT64,
          "number",
          Type.FLOAT64,
          "boolean",
          Type.BOOL,
          "date",
          Type.DATE,
          "timestamp",
          Type.TIMESTAMP,
          "time",
          Type.TIME);
  private final RuleInputs inputs;
  private final List<Rule> rules = new ArrayList<>();
  private final Set<String> names = new HashSet<>();

  public OdcsContract(RuleInputs inputs) {
    this.inputs = inputs;
  }

  public static boolean recognises(YamlNode root) {
    return root.isMap() && root.has("apiVersion") && root.has("kind");
  }

  public ChecksFile read(YamlNode root) {
    if (!root.get("apiVersion").text().startsWith("v3")) {
      throw ForeignRules.refusal(root.get("apiVersion"), "ODCS " + root.get("apiVersion").text());
    }
    if (root.get("schema").items().size() != 1) {
      throw ForeignRules.refusal(root.get("schema"), "a contract of more than one table");
    }
    YamlNode table = root.get("schema").items().get(0);
    List<Expr.Name> key = new ArrayList<>();
    for (YamlNode property : list(table, "properties")) {
      Expr.Name column =
          ForeignRules.column(property.find("physicalName").orElse(property.get("name")));
      property(property, column);
      if (property.find("primaryKey").map(YamlNode::bool).orElse(false)) {
        key.add(column);
      }
      list(property, "quality").forEach(rule -> quality(rule, Optional.of(column)));
    }
    if (!key.isEmpty()) {
      rules.add(0, UniqueRule.key(key));
    }
    table
        .find("relationships")
        .ifPresent(
            node -> {
              throw ForeignRules.refusal(node, "relationships");
            });
    list(table, "quality").forEach(rule -> quality(rule, Optional.empty()));
    return new ChecksFile(
        root.file(),
        Optional.empty(),
        "the contract "
            + root.find("name")
                .or(() -> root.find("id"))
                .map(YamlNode::text)
                .orElse(table.get("name").text()),
        Optional.empty(),
        Optional.empty(),
        List.of(),
        rules,
        List.of(),
        inputs.sources(),
        List.of());
  }

  private void property(YamlNode property, Expr.Name column) {
    for (String nested : List.of("properties", "items", "relationships")) {
      property
          .find(nested)
          .ifPresent(
              node -> {
                throw ForeignRules.refusal(node, "'" + nested + "' inside a property");
              });
    }
    // In a contract only NULL is null. Words such as N/A are values until missingValues names them.
    rules.add(
        new ColumnRule(
            column,
            RuleSettings.strict(column.name()),
            property.find("logicalType").map(type -> TYPES.get(Schema.key(type.text()))),
            Optional.of(List.of()),
            property.find("required").map(YamlNode::bool).orElse(false),
            property.find("unique").map(YamlNode::bool).orElse(false),
            List.of()));
    for (YamlNode.Entry option :
        property.find("logicalTypeOptions").map(YamlNode::entries).orElse(List.of())) {
      String operator = BOUNDS.get(option.key());
      if (operator == null && !option.key().equals("pattern")) {
        throw ForeignRules.refusal(option.keyNode(), "the option " + option.key());
      }
      rules.add(
          ForeignRules.deferred(
              scope ->
                  new ExpectRule(
                      RuleSettings.strict(option.key() + ":" + column.name()),
                      operator == null
                          ? ForeignRules.contains(column, option.value())
                          : option.key().endsWith("Length")
                              ? ForeignRules.compare(
                                  operator,
                                  Sql.expr("LENGTH({0})", column),
                                  Type.INT64,
                                  option.value())
                              : ForeignRules.compare(
                                  operator,
                                  column,
                                  scope.rows().schema().require(column).type(),
                                  option.value()),
                      false)));
    }
  }

  private void quality(YamlNode rule, Optional<Expr.Name> column) {
    String type = rule.find("type").map(YamlNode::text).orElse("library");
    if (type.equals("text")) {
      return;
    }
    if (!type.equals("library") && !type.equals("sql")) {
      throw ForeignRules.refusal(rule, "a quality rule of type " + type);
    }
    String metric =
        type.equals("sql") ? "sql" : rule.find("metric").orElseGet(() -> rule.get("rule")).text();
    String name =
        ForeignRules.unique(
            rule.find("id")
                .or(() -> rule.find("name"))
                .map(YamlNode::text)
                .orElse(metric + column.map(found -> ":" + found.name()).orElse("")),
            names);
    Severity severity =
        rule.find("severity").filter(word -> word.text().matches("(?i)warn.*|info")).isPresent()
            ? Severity.WARNING
            : Severity.ERROR;
    rules.add(
        ForeignRules.deferred(
            scope -> {
              Expr count = metric(metric, rule, column, scope);
              return new TableRule(
                  ForeignRules.terms(name, severity, BigDecimal.ZERO, false),
                  comparison(
                      rule.find("unit").filter(unit -> unit.text().equals("percent")).isPresent()
                          ? Sql.expr("SAFE_DIVIDE(100 * {0}, COUNT(*))", count)
                          : count,
                      rule),
                  Text.of(
                      metric
                          + column.map(found -> " of " + found.name()).orElse("")
                          + rule.entries().stream()
                              .filter(entry -> entry.key().startsWith("must"))
                              .map(
                                  entry ->
                                      " "
                                          + entry.key()
                                          + " "
                                          + String.join(" and ", entry.value().texts()))
                              .collect(joining())));
            }));
  }

  private Expr metric(String metric, YamlNode rule, Optional<Expr.Name> column, RuleScope scope) {
    Function<String, Optional<YamlNode>> argument =
        key -> rule.find("arguments").flatMap(arguments -> arguments.find(key));
    Supplier<Expr.Name> value =
        () -> column.orElseThrow(() -> rule.error(metric + " belongs to a property."));
    return switch (metric) {
      case "rowCount" -> Sql.expr("COUNT(*)");
      case "nullValues" -> Sql.expr("COUNTIF({0} IS NULL)", value.get());
      case "missingValues" ->
          Sql.expr(
              "COUNTIF({0} IS NULL OR {0} IN ({1}))",
              scope.table().cell(value.get()).text(),
              argument.apply("missingValues").map(YamlNode::items).orElse(List.of()).stream()
                  .filter(item -> !item.isNull())
                  .map(item -> item.plain().toString())
                  .toList());
      case "invalidValues" -> {
        List<Expr> tests =
            Stream.concat(
                    argument
                        .apply("validValues")
                        .map(
                            values ->
                                ForeignRules.isOneOf(
                                    value.get(),
                                    scope.rows().schema().require(value.get()).type(),
                                    values))
                        .stream(),
                    argument
                        .apply("pattern")
                        .map(regex -> ForeignRules.contains(value.get(), regex))
                        .stream())
                .toList();
        if (tests.isEmpty()) {
          throw rule.error("invalidValues needs validValues or pattern among its arguments.");
        }
        yield Sql.expr("COUNTIF(NOT {0})", Sql.and(tests));
      }
      case "duplicateValues" -> {
        List<Expr.Name> keys =
            argument.apply("properties").map(YamlNode::names).orElseGet(() -> List.of(value.get()));
        yield Sql.expr(
            "(SELECT COUNT(*) FROM (SELECT 1 FROM source WHERE {1} GROUP BY {0} HAVING COUNT(*) > 1))",
            keys, Sql.or(keys.stream().map(key -> Sql.expr("{0} IS NOT NULL", key)).toList()));
      }
      case "sql" ->
          Parser.node(
              inputs.query(
                  rule.get("query")
                      .text()
                      .replaceAll("\\$?\\{(object|table|model)\\}", "source")
                      .replaceAll(
                          "\\$?\\{(property|column|field)\\}",
                          Matcher.quoteReplacement(column.map(Sql::text).orElse(""))),
                  rule.get("query").place()));
      default -> throw ForeignRules.refusal(rule, "the metric " + metric);
    };
  }

  private static Expr comparison(Expr metric, YamlNode rule) {
    YamlNode.Entry test =
        rule.oneOf(
            Stream.concat(
                    OPERATORS.keySet().stream().sorted(),
                    Stream.of("mustBeBetween", "mustNotBeBetween"))
                .toList());
    String operator = OPERATORS.get(test.key());
    if (operator != null) {
      return ForeignRules.compare(operator, metric, Type.NUMERIC, test.value());
    }
    List<YamlNode> bounds = test.value().items();
    if (bounds.size() != 2) {
      throw test.value().error(test.key() + " takes two numbers.");
    }
    // The standard defines it by mustBeGreaterThan and mustBeLessThan, so the bounds are outside.
    Expr inside =
        Sql.and(
            List.of(
                ForeignRules.compare(">", metric, Type.NUMERIC, bounds.get(0)),
                ForeignRules.compare("<", metric, Type.NUMERIC, bounds.get(1))));
    return test.key().equals("mustBeBetween") ? inside : Sql.expr("NOT {0}", inside);
  }

  private static List<YamlNode> list(YamlNode node, String key) {
    return node.find(key).map(YamlNode::items).orElse(List.of());
  }
}
