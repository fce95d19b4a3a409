package dev.assay.sql.compile;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.assay.sql.Dialect;
import dev.assay.sql.function.CallException;
import dev.assay.sql.function.CallText;
import dev.assay.sql.function.Functions;
import dev.assay.sql.function.Modifiers;
import dev.assay.sql.function.Operand;
import dev.assay.sql.function.Resolved;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Translates a call of a function, an aggregate or a window function. */
final class CallTranslator {
  private final ExprTranslator exprs;

  CallTranslator(ExprTranslator exprs) {
    this.exprs = exprs;
  }

  Typed translate(Expr.Call call) {
    String name = call.name();
    Expr.Clauses clauses = call.clauses();
    Expr.Window over = clauses.over();
    Functions.Role role = Functions.role(name);
    if (name.equals("$INTERVAL")) {
      throw new SqlException(
          call.spot(),
          "An INTERVAL can be added to a date or time. As a value of its own it is not supported.");
    }
    if (role == Functions.Role.WINDOW && over == null) {
      throw new SqlException(call.spot(), name + " needs OVER (...).");
    }
    boolean aggregates = role == Functions.Role.AGGREGATE && over == null;
    ExprTranslator inner = aggregates ? exprs.insideAggregate() : exprs;
    List<Typed> arguments = new ArrayList<>();
    for (Expr argument : withIntervalsSpread(call)) {
      arguments.add(
          Functions.takesWordAt(name, arguments.size()) && word(argument) != null
              ? Typed.of(
                  Operand.keyword(requireNonNull(word(argument))),
                  requireNonNull(word(argument)),
                  List.of())
              : inner.translate(argument));
    }
    List<Typed> parts = new ArrayList<>(arguments);
    List<CallText.SortKey> keys = sortKeys(inner, clauses.orderBy(), parts);
    String window = over == null ? "" : window(over, call, parts);
    Modifiers modifiers =
        new Modifiers(
            clauses.safe(),
            clauses.distinct(),
            clauses.ignoreNulls(),
            !keys.isEmpty(),
            clauses.limit(),
            over != null);
    if (clauses.distinct()
        && !arguments.stream().allMatch(argument -> argument.type().isGroupable())) {
      throw new SqlException(
          call.spot(), "DISTINCT cannot compare JSON values. Use TO_JSON_STRING.");
    }
    Typed result = apply(name, arguments, modifiers, keys, window, call.spot());
    Typed all = Typed.of(result.operand(), result.text(), parts);
    if (name.startsWith("CURRENT_") || name.equals("RAND") || name.equals("GENERATE_UUID")) {
      return Typed.column(
          all.type(), all.text(), Set.of(name.startsWith("C") ? Compiler.CLOCK : Compiler.CHANCE));
    }
    if (role == Functions.Role.SCALAR) {
      return all;
    }
    if (all.windows() || (aggregates && all.aggregates())) {
      throw new SqlException(
          call.spot(),
          "An aggregate or window function cannot hold another. Compute the inner one in a subquery.");
    }
    return new Typed(
        all.operand(),
        all.text(),
        all.reads(),
        aggregates ? null : all.ungrouped(),
        aggregates || all.aggregates(),
        !aggregates);
  }

  Typed apply(
      String name,
      List<Typed> arguments,
      Modifiers modifiers,
      List<CallText.SortKey> keys,
      String window,
      Spot spot) {
    try {
      Resolved resolved =
          Functions.resolve(name, arguments.stream().map(Typed::operand).toList(), modifiers);
      return Typed.of(
          resolved.result(),
          resolved.lower(
              exprs.context.dialect(),
              new CallText(arguments.stream().map(Typed::text).toList(), keys, window)),
          arguments);
    } catch (CallException e) {
      throw new SqlException(
              spot,
              e.problem(),
              e.isTypeMismatch()
                  ? arguments.stream().flatMap(argument -> argument.columnNames().stream()).toList()
                  : List.of())
          .orderingColumns(
              Set.of("$<", "$<=", "$>", "$>=", "$BETWEEN").contains(name)
                  && arguments.stream()
                          .filter(argument -> !argument.columnNames().isEmpty())
                          .count()
                      > 1);
    }
  }

  static List<CallText.SortKey> sortKeys(
      ExprTranslator exprs, List<Expr.Sorted> order, List<Typed> parts) {
    List<CallText.SortKey> keys = new ArrayList<>();
    for (Expr.Sorted key : order) {
      Typed value = exprs.translate(key.value());
      parts.add(value);
      keys.add(sortKey(value, value.text(), key));
    }
    return keys;
  }

  static CallText.SortKey sortKey(Typed value, String text, Expr.Sorted key) {
    if (!value.type().isOrderable()) {
      throw new SqlException(
          key.value().spot(), "Values of type " + value.type() + " have no order.");
    }
    return new CallText.SortKey(value.type(), text, key.descending(), key.nullsFirst());
  }

  static String orderBy(List<CallText.SortKey> keys) {
    return keys.isEmpty()
        ? ""
        : keys.stream()
            .map(
                key ->
                    Functions.sortKey(key.type(), key.text(), key.descending(), key.nullsFirst()))
            .collect(joining(", ", " ORDER BY ", ""));
  }

  private static List<Expr> withIntervalsSpread(Expr.Call call) {
    List<Expr> spread = new ArrayList<>();
    List<Expr> arguments = call.arguments();
    if (call.name().equals("$+") && isInterval(arguments.get(0))) {
      arguments = List.of(arguments.get(1), arguments.get(0));
    }
    for (Expr argument : arguments) {
      if (isInterval(argument) && Functions.takesWordAt(call.name(), spread.size() + 1)) {
        spread.addAll(((Expr.Call) argument).arguments());
      } else {
        spread.add(argument);
      }
    }
    return spread;
  }

  private static boolean isInterval(Expr expr) {
    return expr instanceof Expr.Call call && call.name().equals("$INTERVAL");
  }

  private static @Nullable String word(Expr expr) {
    if (expr instanceof Expr.Call call
        && call.name().equals("WEEK")
        && call.arguments().size() == 1) {
      return "WEEK(" + word(call.arguments().get(0)) + ")";
    }
    return expr instanceof Expr.Name name ? name.name() : null;
  }

  private String window(Expr.Window written, Expr.Call call, List<Typed> parts) {
    Expr.Window window = written;
    for (int hops = 0; window.base() != null; hops++) {
      Expr.Window base = exprs.windows.get(Schema.key(window.base()));
      if (base == null || hops > exprs.windows.size()) {
        throw new SqlException(call.spot(), "There is no window " + window.base() + ".");
      }
      window =
          new Expr.Window(
              base.base(),
              window.partitionBy().isEmpty() ? base.partitionBy() : window.partitionBy(),
              window.orderBy().isEmpty() ? base.orderBy() : window.orderBy(),
              window.frame().isEmpty() ? base.frame() : window.frame());
    }
    StringJoiner partition = new StringJoiner(", ", "PARTITION BY ", "").setEmptyValue("");
    for (Expr key : window.partitionBy()) {
      Typed value = exprs.translate(key);
      if (!value.type().isOrderable() || value.type().is(Kind.FLOAT64)) {
        throw new SqlException(
            key.spot(),
            "BigQuery cannot partition by "
                + value.type()
                + ". Convert it with CAST or TO_JSON_STRING.");
      }
      parts.add(value);
      partition.add(value.text());
    }
    String order = orderBy(sortKeys(exprs, window.orderBy(), parts));
    if (order.isEmpty()
        && Set.of(
                "RANK",
                "DENSE_RANK",
                "PERCENT_RANK",
                "CUME_DIST",
                "NTILE",
                "LAG",
                "LEAD",
                "FIRST_VALUE",
                "LAST_VALUE",
                "NTH_VALUE")
            .contains(call.name())) {
      throw new SqlException(call.spot(), call.name() + " needs an ORDER BY in its window.");
    }
    if (order.isEmpty()
        && call.name().equals("ROW_NUMBER")
        && exprs.context.dialect() == Dialect.SPARK) {
      order = " ORDER BY NULL";
    }
    return "(" + partition + order + (window.frame().isEmpty() ? "" : " " + window.frame()) + ")";
  }
}
