package dev.assay.check.foreign;

import dev.assay.check.Severity;
import dev.assay.check.rule.CheckedTable;
import dev.assay.check.rule.ExpectRule;
import dev.assay.check.rule.Rule;
import dev.assay.check.rule.RuleScope;
import dev.assay.check.rule.RuleSettings;
import dev.assay.check.rule.TableRule;
import dev.assay.report.Text;
import dev.assay.spelling.NumberText;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.yaml.YamlNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** Turns the entries of a contract's {@code quality} into rules. */
record OdcsQuality(OdcsRules rules, OdcsTable table, OdcsNeighbours neighbours) {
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

  /** The names of version 3.0, and what 3.1 calls them. */
  private static final Map<String, String> RENAMED =
      Map.of(
          "duplicateCount",
          "duplicateValues",
          "validValues",
          "invalidValues",
          "nullCheck",
          "nullValues",
          "countCheck",
          "rowCount");

  /** Rules of version 3.0, whose inclusive bounds are custom properties. */
  private static final Set<String> RANGES = Set.of("between", "minCheck", "maxCheck");

  private static final Set<String> OF_CELLS =
      Set.of("nullValues", "missingValues", "invalidValues");

  /** {@code column} is the property that the entry is written under, if any. */
  void add(YamlNode entry, Optional<Expr.Name> column) {
    Optional<String> written =
        entry.find("metric").or(() -> entry.find("rule")).map(YamlNode::text);
    String implied = entry.has("query") ? "sql" : written.isPresent() ? "library" : "text";
    String type = entry.find("type").map(YamlNode::text).orElse(implied);
    String label = type.equals("library") ? written.orElse(type) : type;
    String metric = RENAMED.getOrDefault(label, label);
    String id =
        entry
            .find("id")
            .or(() -> entry.find("name"))
            .map(YamlNode::text)
            .orElse(label + column.map(found -> ":" + found.name()).orElse(""));
    boolean warns =
        entry.find("severity").filter(word -> word.text().matches("(?i)warn.*|info")).isPresent();
    RuleSettings settings = rules.settings(id, warns ? Severity.WARNING : Severity.ERROR);
    List<YamlNode.Entry> limits =
        entry.entries().stream().filter(each -> each.key().startsWith("must")).toList();
    boolean countsFaults = OF_CELLS.contains(metric) || metric.equals("duplicateValues");
    if (type.equals("text")) {
      rules.pass("the rule in words " + id);
    } else if (RANGES.contains(metric) && column.isPresent() && !bounds(entry).isEmpty()) {
      rules.add(ForeignRules.deferred(scope -> range(settings, entry, column.get(), scope)));
    } else if (!countsFaults && !metric.equals("rowCount") && !metric.equals("sql")) {
      String engine = entry.find("engine").map(name -> " for " + name.text()).orElse("");
      rules.cannotTest(
          settings,
          type.equals("library")
              ? "the standard has no metric " + label
              : "it is a " + type + " rule" + engine);
    } else if (limits.isEmpty() && !countsFaults) {
      rules.pass("the rule " + id + ", which has no limit");
    } else {
      rules.add(
          ForeignRules.deferred(scope -> rule(settings, metric, entry, limits, column, scope)));
    }
    for (String key : List.of("schedule", "scheduler")) {
      entry.find(key).ifPresent(found -> rules.pass("the schedules of quality rules"));
    }
  }

  private Rule rule(
      RuleSettings settings,
      String metric,
      YamlNode entry,
      List<YamlNode.Entry> limits,
      Optional<Expr.Name> column,
      RuleScope scope) {
    boolean percent =
        entry.find("unit").filter(unit -> unit.text().equalsIgnoreCase("percent")).isPresent();
    Expr count;
    if (OF_CELLS.contains(metric)) {
      CheckedTable.Cell cell =
          scope
              .table()
              .cell(column.orElseThrow(() -> entry.error(metric + " belongs to a property.")));
      Expr isFault = isFault(metric, entry, cell);
      Optional<BigDecimal> tolerated = tolerance(limits);
      // With only an upper limit it is a test of each row, whose failing rows can be listed.
      if (tolerated.isPresent()) {
        return new ExpectRule(
            new RuleSettings(
                settings.name(), settings.severity(), tolerated.get(), percent, Optional.empty()),
            Sql.expr("{0} IS NOT TRUE", isFault),
            true,
            Text.of(cell.name() + " is " + metric.replace("Values", "")));
      }
      count = Sql.expr("COUNTIF({0})", isFault);
    } else {
      count = aggregate(metric, entry, column);
    }
    Expr measured =
        percent && !metric.equals("sql")
            ? Sql.expr("SAFE_DIVIDE(100 * {0}, COUNT(*))", count)
            : count;
    List<Expr> tests = limits.stream().map(limit -> comparison(measured, limit)).toList();
    String words =
        limits.stream()
            .map(limit -> " " + limit.key() + " " + String.join(" and ", limit.value().texts()))
            .collect(Collectors.joining());
    return new TableRule(
        settings,
        tests.isEmpty() ? Sql.expr("{0} = 0", measured) : Sql.and(tests),
        Text.of(
            metric
                + column.map(found -> " of " + found.name()).orElse("")
                + (tests.isEmpty() ? " mustBe 0" : words)));
  }

  private static List<YamlNode> bounds(YamlNode entry) {
    return OdcsTable.list(entry, "customProperties").stream()
        .filter(each -> Set.of("min", "max").contains(each.get("property").text()))
        .toList();
  }

  private static Rule range(
      RuleSettings settings, YamlNode entry, Expr.Name column, RuleScope scope) {
    Type type = scope.schema().require(column).type();
    List<Expr> sides = new ArrayList<>();
    for (YamlNode bound : bounds(entry)) {
      String operator = bound.get("property").text().equals("min") ? ">=" : "<=";
      sides.add(ForeignRules.compare(operator, column, type, bound.get("value")));
    }
    return new ExpectRule(settings, Sql.and(sides), false);
  }

  /** The faults that may pass, if the limits say no more than that. */
  private static Optional<BigDecimal> tolerance(List<YamlNode.Entry> limits) {
    if (limits.size() != 1) {
      return Optional.of(BigDecimal.ZERO).filter(none -> limits.isEmpty());
    }
    YamlNode value = limits.get(0).value();
    NumberText number = value.isScalar() ? NumberText.parse(value.text(), '.') : null;
    if (number == null) {
      return Optional.empty();
    }
    BigDecimal limit = new BigDecimal(number.plain());
    Optional<BigDecimal> tolerated =
        switch (limits.get(0).key()) {
          case "mustBe" -> Optional.of(limit).filter(zero -> zero.signum() == 0);
          case "mustBeLessOrEqualTo" -> Optional.of(limit);
          case "mustBeLessThan" -> Optional.of(limit.subtract(BigDecimal.ONE.movePointLeft(20)));
          default -> Optional.empty();
        };
    return tolerated.filter(found -> found.signum() >= 0);
  }

  private static Expr isFault(String metric, YamlNode entry, CheckedTable.Cell cell) {
    if (metric.equals("nullValues")) {
      return cell.isMissing();
    }
    if (metric.equals("missingValues")) {
      List<String> words =
          argument(entry, "missingValues").map(YamlNode::items).orElse(List.of()).stream()
              .filter(item -> !item.isNull())
              .map(item -> item.plain().toString())
              .toList();
      return Sql.expr("{0} OR {1} IN ('', {2})", cell.isMissing(), cell.text(), words);
    }
    List<Expr> tests = new ArrayList<>();
    argument(entry, "validValues")
        .ifPresent(values -> tests.add(ForeignRules.isOneOf(cell.value(), cell.type(), values)));
    argument(entry, "pattern")
        .ifPresent(regex -> tests.add(ForeignRules.contains(cell.text(), regex)));
    if (tests.isEmpty()) {
      throw entry.error("invalidValues needs validValues or pattern among its arguments.");
    }
    return Sql.expr("NOT {0}", Sql.and(tests));
  }

  private Expr aggregate(String metric, YamlNode entry, Optional<Expr.Name> column) {
    if (metric.equals("rowCount")) {
      return Sql.expr("COUNT(*)");
    }
    if (metric.equals("sql")) {
      String text =
          entry
              .get("query")
              .text()
              .replaceAll("\\$?\\{(object|table|model)\\}", CheckedTable.SOURCE)
              .replaceAll(
                  "\\$?\\{(property|column|field)\\}",
                  Matcher.quoteReplacement(column.map(Sql::text).orElse("")));
      return Sql.expr("{0}", neighbours.query(text, entry.get("query").place()));
    }
    List<Expr.Name> keys =
        argument(entry, "properties")
            .map(names -> names.names().stream().map(this::column).toList())
            .or(() -> column.map(List::of))
            .orElseGet(
                () ->
                    table.properties().stream()
                        .flatMap(each -> rules.column(each).stream())
                        .toList());
    return Sql.expr(
        "(SELECT COUNT(*) FROM (SELECT 1 FROM source AS $rows WHERE {1} GROUP BY {0} HAVING COUNT(*) > 1))",
        keys, Sql.or(keys.stream().map(key -> Sql.expr("{0} IS NOT NULL", key)).toList()));
  }

  private Expr.Name column(Expr.Name property) {
    return table.property(property.name()).flatMap(rules::column).orElse(property);
  }

  /** Version 3.0 writes an argument beside its rule. */
  private static Optional<YamlNode> argument(YamlNode entry, String key) {
    return entry
        .find("arguments")
        .flatMap(arguments -> arguments.find(key))
        .or(() -> entry.find(key));
  }

  private static Expr comparison(Expr metric, YamlNode.Entry limit) {
    YamlNode value = limit.value();
    String operator = OPERATORS.get(limit.key());
    if (operator != null) {
      boolean isFlag = Set.of("true", "false").contains(Schema.key(value.text()));
      return ForeignRules.compare(operator, metric, isFlag ? Type.BOOL : Type.NUMERIC, value);
    }
    if (!Set.of("mustBeBetween", "mustNotBeBetween").contains(limit.key())) {
      throw limit
          .keyNode()
          .error(
              "The standard has no "
                  + limit.key()
                  + "."
                  + Schema.hint(limit.key(), List.copyOf(new TreeSet<>(OPERATORS.keySet()))));
    }
    if (value.items().size() != 2) {
      throw value.error(limit.key() + " takes two numbers.");
    }
    // The standard defines it by mustBeGreaterThan and mustBeLessThan, so the bounds are outside.
    Expr inside =
        Sql.and(
            List.of(
                ForeignRules.compare(">", metric, Type.NUMERIC, value.items().get(0)),
                ForeignRules.compare("<", metric, Type.NUMERIC, value.items().get(1))));
    return limit.key().equals("mustBeBetween") ? inside : Sql.expr("NOT {0}", inside);
  }
}
