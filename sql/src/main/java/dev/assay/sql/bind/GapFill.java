package dev.assay.sql.bind;

import dev.assay.sql.parse.Parser;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * GAP_FILL, as plain GoogleSQL. Each row gives the bounds of buckets from its own time up to the
 * next row's, and windows find the values on either side of them.
 */
final class GapFill {
  private static final List<String> PARAMETERS =
      List.of(
          "table",
          "ts_column",
          "bucket_width",
          "partitioning_columns",
          "value_columns",
          "origin",
          "ignore_null_values");

  private final From.Invoked call;
  private final Map<String, Expr> given = new HashMap<>();
  private final From input;
  private final Schema schema;
  private final Column time;
  private final List<Expr> series = new ArrayList<>();
  private final List<Expr> marks = new ArrayList<>();

  private GapFill(From.Invoked call, Function<From, Schema> columnsOf) {
    this.call = call;
    for (Expr argument : call.arguments()) {
      String name =
          argument instanceof Expr.NamedArgument named
              ? Schema.key(named.name())
              : given.size() < 3 ? PARAMETERS.get(given.size()) : "";
      if (!PARAMETERS.contains(name)
          || given.put(
                  name, argument instanceof Expr.NamedArgument named ? named.value() : argument)
              != null) {
        throw wrong(
            "takes a table, and then once each "
                + String.join(", ", PARAMETERS.subList(1, PARAMETERS.size()))
                + ".");
      }
    }
    input =
        From.ofArgument(required("table"))
            .orElseThrow(() -> wrong("starts with TABLE and a name, or a subquery."));
    schema = columnsOf.apply(input);
    time = column(required("ts_column"));
    if (!time.type().isTemporal() || time.type().is(Kind.TIME)) {
      throw wrong(
          "needs a DATE, DATETIME or TIMESTAMP, and " + time.name() + " is " + time.type() + ".");
    }
  }

  static Query expand(From.Invoked call, Function<From, Schema> columnsOf) {
    return new GapFill(call, columnsOf).query();
  }

  private Query query() {
    if (!(required("bucket_width") instanceof Expr.Call width
        && width.name().equals("$INTERVAL"))) {
      throw wrong("takes a bucket_width such as INTERVAL 1 MINUTE.");
    }
    String written = width.arguments().get(1).implicitName().toUpperCase(Locale.ROOT);
    Expr step =
        expr(
            "{0} * {1}",
            width.arguments().get(0),
            Map.of("WEEK", 7, "QUARTER", 3, "YEAR", 12).getOrDefault(written, 1));
    Expr part =
        name(
            Map.of("WEEK", "DAY", "QUARTER", "MONTH", "YEAR", "MONTH")
                .getOrDefault(written, written));
    Expr origin =
        new Expr.Cast(
            given.getOrDefault("origin", Parser.node("1950-01-01")),
            time.type(),
            false,
            call.spot());
    Expr own = name(time.name());
    elements("partitioning_columns").forEach(key -> series.add(name(column(key).name())));
    Expr next = expr("LEAD({0}) OVER ({1})", own, order());
    marks.add(
        new Expr.Alias(
            expr(
                "CASE WHEN {0} IS NULL THEN ERROR({2}) WHEN {1} IS DISTINCT FROM {0} THEN {1} WHEN TO_JSON_STRING({3}) = TO_JSON_STRING(LEAD({3}) OVER ({4})) THEN {1} ELSE ERROR({2}) END",
                own,
                next,
                "GAP_FILL needs a time in each row, and the same values wherever a series repeats a time.",
                expr(
                    "STRUCT({0}, {1})",
                    own, methods().keySet().stream().map(column -> name(column.name())).toList()),
                order()),
            Symbol.of("next").name()));
    Expr tick =
        expr(
            "CAST(DATETIME_ADD(CAST({0} AS DATETIME), INTERVAL $bucket * {1} {2}) AS {3})",
            origin, step, part, time.type());
    List<Expr> items = new ArrayList<>(List.of(new Expr.Alias(tick, time.name())));
    items.addAll(series);
    methods()
        .forEach(
            (column, method) ->
                items.add(new Expr.Alias(filled(column, method, tick), column.name())));
    UnaryOperator<Expr> bucketOf =
        moment ->
            expr(
                "DIV(DATETIME_DIFF(CAST({0} AS DATETIME), CAST({1} AS DATETIME), {2}), {3})",
                new Expr.Call(time.type() + "_BUCKET", List.of(moment, width, origin), call.spot()),
                origin,
                part,
                step);
    return Parser.ofTemplate(
            "SELECT {0} FROM (SELECT *, {1} FROM {2}), UNNEST(GENERATE_ARRAY({3}, {4})) AS $bucket WHERE {5} >= {6} AND IFNULL({5} < $next, {5} = {6})",
            Arrays.asList(
                items,
                marks,
                input,
                bucketOf.apply(own),
                bucketOf.apply(expr("IFNULL($next, {0})", own)),
                tick,
                own))
        .query();
  }

  /** The columns to fill, each with its method. */
  private Map<Column, String> methods() {
    Map<Column, String> methods = new LinkedHashMap<>();
    if (!given.containsKey("value_columns")) {
      schema.columns().stream()
          .filter(column -> !column.equals(time) && !series.contains(name(column.name())))
          .forEach(column -> methods.put(column, "null"));
    }
    for (Expr pair : elements("value_columns")) {
      if (!(pair instanceof Expr.StructOf two && two.fields().size() == 2)
          || methods.put(column(two.fields().get(0)), Schema.key(text(two.fields().get(1))))
              != null) {
        throw wrong("takes value_columns as [('name', 'method'), ...], with each name once.");
      }
    }
    return methods;
  }

  private Expr filled(Column column, String method, Expr tick) {
    Expr value = name(column.name());
    Expr own = name(time.name());
    Expr counts =
        expr(
            "{0} IS NOT NULL OR NOT {1}",
            value, given.getOrDefault("ignore_null_values", Parser.node(true)));
    if (method.equals("null")) {
      return expr("IF({0} = {1}, {2}, NULL)", tick, own, value);
    }
    Expr point =
        expr(
            "IF({0}, STRUCT(UNIX_MICROS(CAST({1} AS TIMESTAMP)) AS t, {2} AS v), NULL)",
            counts, own, value);
    Expr before =
        mark(
            expr(
                "LAST_VALUE({0} IGNORE NULLS) OVER ({1} ROWS UNBOUNDED PRECEDING)",
                point, order()));
    if (method.equals("locf")) {
      return expr("{0}.v", before);
    }
    if (!method.equals("linear") || !column.type().isNumber()) {
      throw wrong(
          "fills by 'null', 'locf' or, for numbers, 'linear'. "
              + column.name()
              + " is "
              + column.type()
              + " with '"
              + method
              + "'.");
    }
    Expr after =
        mark(
            expr(
                "FIRST_VALUE({0} IGNORE NULLS) OVER ({1} ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING)",
                point, order()));
    Type exact = column.type().is(Kind.FLOAT64) ? Type.FLOAT64 : Type.NUMERIC;
    return expr(
        "IF({0} = {1}.t, {1}.v, CAST({1}.v + (CAST({2}.v AS {3}) - {1}.v) * ({0} - {1}.t) / ({2}.t - {1}.t) AS {4}))",
        expr("UNIX_MICROS(CAST({0} AS TIMESTAMP))", tick),
        before,
        after,
        exact,
        column.type().isDecimal() ? Type.NUMERIC : column.type());
  }

  private Expr mark(Expr value) {
    Symbol name = Symbol.of("side", marks.size());
    marks.add(new Expr.Alias(value, name.name()));
    return name.column();
  }

  private Expr.Window order() {
    return new Expr.Window(
        null, series, List.of(new Expr.Sorted(name(time.name()), false, true)), "");
  }

  private Expr required(String parameter) {
    return Optional.ofNullable(given.get(parameter))
        .orElseThrow(() -> wrong("needs " + parameter + "."));
  }

  private List<Expr> elements(String parameter) {
    if (given.getOrDefault(parameter, new Expr.ArrayOf(List.of(), null, Spot.NONE))
        instanceof Expr.ArrayOf array) {
      return array.elements();
    }
    throw wrong("takes " + parameter + " as a list in square brackets.");
  }

  private Column column(Expr name) {
    return schema.require(text(name), call.spot().place());
  }

  private String text(Expr expr) {
    if (expr instanceof Expr.Literal literal && literal.value().value() instanceof String text) {
      return text;
    }
    throw wrong("takes the names of columns and methods in quotes.");
  }

  private Expr name(String name) {
    return new Expr.Name(name, call.spot());
  }

  private static Expr expr(String template, Object... arguments) {
    return Parser.ofTemplate(template, Arrays.asList(arguments)).expr();
  }

  private SqlException wrong(String rest) {
    return new SqlException(call.spot(), "GAP_FILL " + rest);
  }
}
