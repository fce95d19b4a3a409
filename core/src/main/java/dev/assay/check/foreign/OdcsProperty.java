package dev.assay.check.foreign;

import dev.assay.check.rule.CheckedTable;
import dev.assay.check.rule.ColumnRule;
import dev.assay.check.rule.Constraint;
import dev.assay.check.rule.RuleScope;
import dev.assay.check.rule.RuleSettings;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.Cron;
import dev.assay.yaml.YamlNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a property's type, options and nested properties into rules. */
final class OdcsProperty {
  /**
   * A column, or a field or item inside one.
   *
   * @param cell its text is a scalar as it was written, or an object or array as JSON
   * @param every makes a condition on a row from one on this value
   */
  private record Element(
      YamlNode node,
      String path,
      Function<RuleScope, CheckedTable.Cell> cell,
      BiFunction<RuleScope, Expr, Expr> every) {
    Expr text(RuleScope scope) {
      return cell.apply(scope).text();
    }
  }

  private static final Map<String, String> BOUNDS =
      Map.of(
          "minimum", "$>=", "maximum", "$<=", "exclusiveMinimum", "$>", "exclusiveMaximum", "$<");
  private static final Pattern INTEGER_FORMAT = Pattern.compile("([iu])(8|16|32|64|128)");
  private static final String KEYS =
      "ARRAY_LENGTH(JSON_KEYS(SAFE.PARSE_JSON(JSON_QUERY({0}, '$'), wide_number_mode => 'round'), 1))";

  private final OdcsRules rules;

  OdcsProperty(OdcsRules rules) {
    this.rules = rules;
  }

  static boolean flag(YamlNode node, String key) {
    return node.find(key).filter(found -> !found.isNull()).map(YamlNode::bool).orElse(false);
  }

  void add(YamlNode property, Expr.Name column) {
    // In a contract only NULL is null. Words such as N/A are values until missingValues names them.
    rules.add(
        new ColumnRule(
            column,
            RuleSettings.strict(column.name()),
            OdcsTypes.of(property),
            Optional.of(List.of()),
            flag(property, "required"),
            flag(property, "unique"),
            List.of()));
    addInside(
        new Element(
            property, column.name(), scope -> scope.table().cell(column), (scope, holds) -> holds));
  }

  private void addInside(Element element) {
    YamlNode node = element.node();
    if (OdcsTypes.logicalType(node).equals("array")) {
      test(
          element,
          "unreadable",
          "is not an array",
          "{0} IS NULL OR JSON_QUERY_ARRAY({0}) IS NOT NULL");
    }
    node.find("logicalTypeOptions")
        .map(YamlNode::entries)
        .orElse(List.of())
        .forEach(option -> addOption(element, option));
    for (YamlNode field : OdcsTable.list(node, "properties")) {
      String name = OdcsTable.namesOf(field).get(0);
      if (flag(field, "required")) {
        requireField(element, name);
      }
      addNested(
          field,
          element.path() + "." + name,
          scope -> field(element.text(scope), name),
          element.every());
    }
    node.find("items").ifPresent(items -> addItems(element, items));
    rules.passOthers(
        node,
        "logicalType",
        "logicalTypeOptions",
        "required",
        "unique",
        "primaryKey",
        "primaryKeyPosition",
        "quality",
        "relationships",
        "properties",
        "items");
  }

  private void addItems(Element array, YamlNode items) {
    Symbol item = Symbol.of("item", array.path().length());
    String none = "NOT EXISTS (SELECT 1 FROM UNNEST(JSON_QUERY_ARRAY({0})) AS {1} WHERE NOT {2})";
    BiFunction<RuleScope, Expr, Expr> every =
        (scope, holds) ->
            array.every().apply(scope, Sql.expr(none, array.text(scope), item, holds));
    Element nested =
        addNested(
            items, array.path() + "[]", scope -> Sql.expr("NULLIF({0}, 'null')", item), every);
    if (flag(items, "required")) {
      test(nested, "missing", "is missing", "{0} IS NOT NULL");
    }
  }

  /**
   * Nested values are read from their JSON, so that a struct and a text of JSON are tested alike.
   */
  private Element addNested(
      YamlNode node,
      String path,
      Function<RuleScope, Expr> json,
      BiFunction<RuleScope, Expr, Expr> every) {
    Optional<Type> type = OdcsTypes.of(node);
    Function<RuleScope, CheckedTable.Cell> cell =
        scope -> {
          Expr text =
              type.isEmpty()
                  ? json.apply(scope)
                  : Sql.expr("IFNULL(JSON_VALUE({0}, '$'), {0})", json.apply(scope));
          Expr value = Sql.expr("SAFE_CAST({0} AS {1})", text, type.orElse(Type.STRING));
          return new CheckedTable.Cell(
              path, type.orElse(Type.STRING), value, text, Sql.FALSE, Optional.empty());
        };
    Element element = new Element(node, path, cell, every);
    type.filter(found -> !found.is(Kind.STRING))
        .ifPresent(
            found ->
                test(
                    element,
                    "unreadable",
                    "cannot be read as " + found.kind(),
                    "{0} IS NULL OR {1} IS NOT NULL"));
    for (String key : List.of("unique", "primaryKey", "quality", "relationships")) {
      if (node.find(key).filter(found -> !found.isScalar() || flag(node, key)).isPresent()) {
        rules.cannotTest(key + ":" + path, "'" + key + "' is on a nested property");
      }
    }
    addInside(element);
    return element;
  }

  private void addOption(Element element, YamlNode.Entry option) {
    String key = option.key();
    YamlNode value = option.value();
    String items = "ARRAY_LENGTH(JSON_QUERY_ARRAY({0}))";
    switch (key) {
      case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum" ->
          addBound(element, key, value);
      case "minLength", "maxLength" -> addCount(element, option, "LENGTH({0})");
      case "minItems", "maxItems" -> addCount(element, option, items);
      case "minProperties", "maxProperties" -> addCount(element, option, KEYS);
      case "required" -> value.texts().forEach(name -> requireField(element, name));
      case "format" -> addFormat(element, value.text());
      case "pattern" ->
          test(element, key, breach(element, option), "REGEXP_CONTAINS({0}, {2})", value.text());
      case "multipleOf" ->
          test(
              element,
              key,
              breach(element, option),
              "MOD(SAFE_CAST({1} AS NUMERIC), {2}) = 0",
              value.value(Type.NUMERIC));
      case "uniqueItems" -> {
        if (value.bool()) {
          String distinct =
              "(SELECT COUNT(DISTINCT $item) FROM UNNEST(JSON_QUERY_ARRAY({0})) AS $item)";
          test(element, key, "holds an item twice", items + " = " + distinct);
        }
      }
      case "timezone" -> {
        if (value.bool()) {
          test(
              element,
              key,
              "has no time zone",
              "REGEXP_CONTAINS({0}, r':\\d\\d(\\.\\d+)? ?(Z|UTC|[+-]\\d\\d(:?\\d\\d)?)$')");
        }
      }
      // It decides the type, and the zone of a latency.
      case "defaultTimezone" -> value.placing(() -> Cron.zone(value.text()));
      default -> rules.cannotTest(key + ":" + element.path(), "the standard has no option " + key);
    }
  }

  /** In version 3.0 an exclusive bound is a flag beside the bound, and in 3.1 a bound itself. */
  private void addBound(Element element, String key, YamlNode bound) {
    if (isFlag(bound)) {
      return;
    }
    String twin = "exclusiveM" + key.substring(1);
    boolean exclusive =
        OdcsTypes.option(element.node(), twin)
            .filter(flag -> isFlag(flag) && flag.bool())
            .isPresent();
    String name = exclusive ? twin : key;
    String operator = Objects.requireNonNull(BOUNDS.get(name));
    Text clause =
        Text.format(
            "{} breaks {} {}", element.path(), name, Text.cell(element.path(), bound.text()));
    rules.expect(
        name + ":" + element.path(),
        clause,
        scope ->
            element
                .every()
                .apply(
                    scope,
                    Constraint.Between.compare(
                        operator, element.cell().apply(scope), scope, bound)));
  }

  private void addCount(Element element, YamlNode.Entry option, String count) {
    String condition = count + (option.key().startsWith("min") ? " >= {2}" : " <= {2}");
    test(
        element,
        option.key(),
        "breaks " + option.key() + " " + option.value().text(),
        condition,
        option.value().integer());
  }

  private void addFormat(Element element, String format) {
    Matcher integer = INTEGER_FORMAT.matcher(format);
    Type type = OdcsTypes.of(element.node()).orElse(Type.STRING);
    String breach = "does not have the format " + format;
    if (type.isNumber() && integer.matches()) {
      boolean signed = integer.group(1).equals("i");
      double end = Math.pow(2, Integer.parseInt(integer.group(2)) - (signed ? 1 : 0));
      // As a double, the greatest 64-bit integer is the end itself.
      String below = end < 1e18 ? " < " : " <= ";
      test(
          element,
          "format",
          breach,
          "{1} >= {2} AND {1}" + below + "{3}",
          signed ? -end : 0.0,
          end);
    } else if (type.isNumber() && Set.of("f32", "f64").contains(format)) {
      test(
          element,
          "format",
          breach,
          "ABS({1}) <= {2}",
          format.equals("f32") ? Float.MAX_VALUE : Double.MAX_VALUE);
    } else {
      (type.isTemporal() ? OdcsTypes.patternOfTime(format) : OdcsTypes.patternOfString(format))
          .ifPresentOrElse(
              pattern -> addPattern(element, breach, pattern, type.isTemporal()),
              () -> rules.pass("the format " + format + " of " + element.path()));
    }
  }

  /**
   * A time that is stored as such has no format, and one that cannot be read is reported as that.
   */
  private void addPattern(Element element, String breach, String pattern, boolean isTime) {
    rules.expect(
        "format:" + element.path(),
        element.path() + " " + breach,
        scope -> {
          CheckedTable.Cell cell = element.cell().apply(scope);
          Schema stored = scope.table().source().source().table().schema();
          if (isTime
              && stored
                  .find(cell.name())
                  .filter(column -> column.type().isTemporal())
                  .isPresent()) {
            return Sql.TRUE;
          }
          Expr matches =
              Sql.expr(
                  "{0} IS NULL OR REGEXP_CONTAINS({1}, {2})",
                  cell.value(), cell.text(), "^(?:" + pattern + ")$");
          return element.every().apply(scope, matches);
        });
  }

  private void requireField(Element object, String name) {
    rules.expect(
        "missing:" + object.path() + "." + name,
        object.path() + " lacks " + name,
        scope ->
            object
                .every()
                .apply(
                    scope,
                    Sql.expr(
                        "{0} IS NULL OR {1} IS NOT NULL",
                        object.text(scope), field(object.text(scope), name))));
  }

  /** In the template, {0} is the element's text, {1} its value, and the arguments follow. */
  private void test(
      Element element, String kind, Object predicate, String template, Object... arguments) {
    rules.expect(
        kind + ":" + element.path(),
        Text.format("{} {}", element.path(), predicate),
        scope -> {
          CheckedTable.Cell cell = element.cell().apply(scope);
          Object[] all =
              Stream.concat(Stream.of(cell.text(), cell.value()), Stream.of(arguments)).toArray();
          return element.every().apply(scope, Sql.expr(template, all));
        });
  }

  private static Text breach(Element element, YamlNode.Entry option) {
    return Text.format(
        "breaks {} {}", option.key(), Text.cell(element.path(), option.value().text()));
  }

  private static Expr field(Expr object, String name) {
    return Sql.expr("NULLIF(JSON_QUERY({0}, {1}), 'null')", object, "$.\"" + name + "\"");
  }

  private static boolean isFlag(YamlNode node) {
    return Set.of("true", "false").contains(Schema.key(node.text()));
  }
}
