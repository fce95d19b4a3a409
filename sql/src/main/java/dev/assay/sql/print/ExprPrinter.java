package dev.assay.sql.print;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.function.Operand;
import dev.assay.sql.parse.Precedence;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.type.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Prints expressions as GoogleSQL, with only the brackets that they need. */
final class ExprPrinter {
  private static final int NOT = 3;
  private static final int ATOM = 12;
  private static final Set<String> TESTS =
      Set.of(
          "$IS_NULL",
          "$IS_TRUE",
          "$IS_FALSE",
          "$IS_DISTINCT",
          "$IN",
          "$IN_ARRAY",
          "$BETWEEN",
          "$LIKE");

  private ExprPrinter() {}

  static String list(List<? extends Expr> items) {
    return items.stream().map(ExprPrinter::print).collect(joining(", "));
  }

  static String print(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return literal(literal.value());
    }
    if (expr instanceof Expr.Param param) {
      return "@" + param.name();
    }
    if (expr instanceof Expr.NamedArgument argument) {
      return GoogleSql.name(argument.name()) + " => " + print(argument.value());
    }
    if (expr instanceof Expr.TableArgument argument) {
      return "TABLE " + Printer.from(argument.table());
    }
    if (expr instanceof Expr.Let let) {
      return let.variables().stream()
          .map(each -> GoogleSql.name(each.name()) + " AS " + print(each.value()))
          .collect(joining(", ", "WITH(", ", " + print(let.body()) + ")"));
    }
    if (expr instanceof Expr.Name name) {
      return GoogleSql.name(name.name());
    }
    if (expr instanceof Expr.Field field) {
      return atom(field.of()) + "." + GoogleSql.name(field.name());
    }
    if (expr instanceof Expr.Call call) {
      return call.name().startsWith("$") && !call.name().equals("$COUNT_ROWS")
          ? operator(call, "")
          : function(call);
    }
    if (expr instanceof Expr.Invoke call) {
      return GoogleSql.name(call.routine().name()) + "(" + list(call.arguments()) + ")";
    }
    if (expr instanceof Expr.Cast cast) {
      return (cast.safe() ? "SAFE_CAST(" : "CAST(")
          + print(cast.value())
          + " AS "
          + type(cast.type())
          + ")";
    }
    if (expr instanceof Expr.Alias alias) {
      return print(alias.value()) + " AS " + GoogleSql.name(alias.name());
    }
    if (expr instanceof Expr.ArrayOf array) {
      return (array.type() == null ? "" : type(array.type())) + "[" + list(array.elements()) + "]";
    }
    if (expr instanceof Expr.StructOf struct) {
      return (struct.type() == null ? "STRUCT" : type(struct.type()))
          + "("
          + list(struct.fields())
          + ")";
    }
    if (expr instanceof Expr.Sorted key) {
      return print(key.value())
          + (key.descending() ? " DESC" : "")
          + (key.nullsFirst() != key.descending()
              ? ""
              : key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
    }
    if (!(expr instanceof Expr.Subquery subquery)) {
      return "*";
    }
    return (subquery.sought() != null
            ? above(Precedence.COMPARISON, subquery.sought()) + " IN "
            : subquery.use() == Expr.Use.SCALAR ? "" : subquery.use().name())
        + Printer.bracketed(subquery.query());
  }

  static String window(Expr.Window window) {
    return Stream.of(
            window.base() == null ? "" : GoogleSql.name(window.base()),
            window.partitionBy().isEmpty() ? "" : "PARTITION BY " + list(window.partitionBy()),
            window.orderBy().isEmpty() ? "" : "ORDER BY " + list(window.orderBy()),
            window.frame())
        .filter(part -> !part.isEmpty())
        .collect(joining(" ", "(", ")"));
  }

  private static String type(Type type) {
    return GoogleSql.typeName(type);
  }

  private static String literal(Operand value) {
    if (value.form() == Operand.Form.UNTYPED) {
      return value.isNull() ? "NULL" : "[]";
    }
    BigDecimal written = value.written();
    if (written != null && written.signum() != 0) {
      return written.scale() > 0 && written.scale() < 30
          ? written.toPlainString()
          : written.unscaledValue() + "e" + -written.scale();
    }
    return GoogleSql.literal(value.value(), value.type());
  }

  private static String function(Expr.Call call) {
    Expr.Clauses clauses = call.clauses();
    Expr.Sorted having = clauses.having();
    Expr.Window over = clauses.over();
    if (call.name().equals("ASSAY.INFERRED") || call.name().equals("ASSAY.EMPTY")) {
      return atom(call.arguments().get(0));
    }
    return (clauses.safe() ? "SAFE." : "")
        + (call.name().equals("$COUNT_ROWS") ? "COUNT(*" : call.name() + "(")
        + (clauses.distinct() ? "DISTINCT " : "")
        + list(call.arguments())
        + (clauses.nulls() == Expr.Nulls.UNSAID ? "" : " " + clauses.nulls() + " NULLS")
        + (having == null
            ? ""
            : (having.descending() ? " HAVING MAX " : " HAVING MIN ") + print(having.value()))
        + (clauses.groupBy().isEmpty() ? "" : " GROUP BY " + list(clauses.groupBy()))
        + (clauses.orderBy().isEmpty() ? "" : " ORDER BY " + list(clauses.orderBy()))
        + (clauses.limit() == null ? "" : " LIMIT " + clauses.limit())
        + ")"
        + (over == null ? "" : " OVER " + window(over));
  }

  private static String operator(Expr.Call call, String not) {
    String symbol = call.name().substring(1);
    List<Expr> parts = call.arguments();
    if (symbol.equals("SET")) {
      return "(" + list(parts) + ")";
    }
    Expr first = parts.get(0);
    int level = level(call);
    if (symbol.equals("NOT")) {
      return first instanceof Expr.Call test && TESTS.contains(test.name())
          ? operator(test, "NOT ")
          : "NOT " + above(Precedence.COMPARISON, first);
    }
    return switch (symbol) {
      case "AND", "OR" ->
          parts.stream().map(part -> above(2, part)).collect(joining(" " + symbol + " "));
      case "IS_NULL", "IS_TRUE", "IS_FALSE" ->
          above(level, first) + " IS " + not + symbol.substring(3);
      case "IS_DISTINCT" ->
          above(level, first) + " IS " + not + "DISTINCT FROM " + above(level, parts.get(1));
      case "IN" ->
          above(level, first) + " " + not + "IN (" + list(parts.subList(1, parts.size())) + ")";
      case "IN_ARRAY" -> above(level, first) + " " + not + "IN UNNEST(" + print(parts.get(1)) + ")";
      case "BETWEEN" ->
          above(level, first)
              + " "
              + not
              + "BETWEEN "
              + above(level, parts.get(1))
              + " AND "
              + above(level, parts.get(2));
      case "NEGATE", "POSITIVE", "~" ->
          (symbol.equals("~") ? symbol : symbol.equals("NEGATE") ? "-" : "+") + above(level, first);
      case "SUBSCRIPT" -> atom(first) + "[" + print(parts.get(1)) + "]";
      case "OFFSET", "ORDINAL", "SAFE_OFFSET", "SAFE_ORDINAL" ->
          atom(first) + "[" + symbol + "(" + print(parts.get(1)) + ")]";
      case "EXTRACT" ->
          "EXTRACT("
              + print(first)
              + " FROM "
              + print(parts.get(1))
              + (parts.size() > 2 ? " AT TIME ZONE " + print(parts.get(2)) : "")
              + ")";
      case "LIKE_ANY", "LIKE_ALL" ->
          above(level, first)
              + " "
              + symbol.replace('_', ' ')
              + " UNNEST("
              + print(parts.get(1))
              + ")";
      case "CAST_FORMAT" ->
          (call.clauses().safe() ? "SAFE_CAST(" : "CAST(")
              + print(first)
              + " AS "
              + type(((Expr.Literal) parts.get(1)).value().type())
              + " FORMAT "
              + print(parts.get(2))
              + (parts.size() > 3 ? " AT TIME ZONE " + print(parts.get(3)) : "")
              + ")";
      case "INTERVAL" -> "INTERVAL " + print(first) + " " + print(parts.get(1));
      case "CASE", "CASE_OF" -> caseOf(parts, symbol.equals("CASE") ? 0 : 1);
      default ->
          above(level == Precedence.COMPARISON ? level : level - 1, first)
              + " "
              + not
              + symbol
              + " "
              + above(level, parts.get(1));
    };
  }

  private static String caseOf(List<Expr> parts, int first) {
    List<String> lines = new ArrayList<>();
    for (int i = first; i < parts.size() - 1; i += 2) {
      lines.add("WHEN " + print(parts.get(i)) + " THEN " + print(parts.get(i + 1)));
    }
    String otherwise = print(parts.get(parts.size() - 1));
    if (!otherwise.equals("NULL")) {
      lines.add("ELSE " + otherwise);
    }
    String head = first == 0 ? "CASE" : "CASE " + print(parts.get(0));
    String line = head + " " + String.join(" ", lines) + " END";
    return line.length() <= 80
        ? line
        : head + "\n  " + String.join("\n", lines).replace("\n", "\n  ") + "\nEND";
  }

  /** In brackets, unless a dot can follow it as it is. */
  static String atom(Expr expr) {
    return above(ATOM - 1, expr);
  }

  private static String above(int level, Expr expr) {
    String text = print(expr);
    return level(expr) > level && !(level >= Precedence.UNARY && text.startsWith("-"))
        ? text
        : "(" + text + ")";
  }

  private static int level(Expr expr) {
    if (expr instanceof Expr.Subquery subquery && subquery.sought() != null) {
      return Precedence.COMPARISON;
    }
    if (!(expr instanceof Expr.Call call) || !call.name().startsWith("$")) {
      return ATOM;
    }
    if (call.name().equals("$INTERVAL")) {
      return Precedence.UNARY;
    }
    if (call.name().equals("$NOT")) {
      return NOT;
    }
    int binary =
        TESTS.contains(call.name()) || call.name().startsWith("$LIKE")
            ? Precedence.COMPARISON
            : Precedence.of(call.name().substring(1));
    return binary > 0
        ? binary
        : Set.of("$NEGATE", "$POSITIVE", "$~").contains(call.name()) ? Precedence.UNARY : ATOM;
  }
}
