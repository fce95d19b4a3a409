package dev.assay.sql.compile;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.Dialect;
import dev.assay.sql.function.Literals;
import dev.assay.sql.function.Operand;
import dev.assay.sql.function.TypeNames;
import dev.assay.sql.parse.Precedence;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Parameter;
import dev.assay.sql.type.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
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
  private final Printer queries;

  ExprPrinter(Printer queries) {
    this.queries = queries;
  }

  String list(List<? extends Expr> items) {
    return items.stream().map(this::print).collect(joining(", "));
  }

  String print(Expr expr) {
    if (expr instanceof Expr.Literal literal) {
      return literal(literal.value());
    }
    if (expr instanceof Expr.Param param) {
      Parameter bound = param.bound();
      return bound == null || bound.open() || !queries.forEngine
          ? "@" + param.name()
          : Literals.text(bound.value(), bound.type(), Dialect.BIGQUERY);
    }
    if (expr instanceof Expr.Name name) {
      return queries.name(name.name());
    }
    if (expr instanceof Expr.Field field) {
      return above(ATOM - 1, field.of()) + "." + queries.name(field.name());
    }
    if (expr instanceof Expr.Call call) {
      return call.name().startsWith("$") && !call.name().equals("$COUNT_ROWS")
          ? operator(call, "")
          : function(call);
    }
    if (expr instanceof Expr.Cast cast) {
      return (cast.safe() ? "SAFE_CAST(" : "CAST(")
          + print(cast.value())
          + " AS "
          + type(cast.type())
          + ")";
    }
    if (expr instanceof Expr.Alias alias) {
      return print(alias.value()) + " AS " + queries.name(alias.name());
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
        + queries.bracketed(subquery.query());
  }

  String window(Expr.Window window) {
    return Stream.of(
            window.base() == null ? "" : queries.name(window.base()),
            window.partitionBy().isEmpty() ? "" : "PARTITION BY " + list(window.partitionBy()),
            window.orderBy().isEmpty() ? "" : "ORDER BY " + list(window.orderBy()),
            window.frame())
        .filter(part -> !part.isEmpty())
        .collect(joining(" ", "(", ")"));
  }

  private static String type(Type type) {
    return TypeNames.of(type, Dialect.BIGQUERY);
  }

  private static String literal(Operand value) {
    if (value.form() == Operand.Form.UNTYPED) {
      return "NULL";
    }
    BigDecimal written = value.written();
    if (written != null && written.signum() != 0) {
      return written.scale() > 0 && written.scale() < 30
          ? written.toPlainString()
          : written.unscaledValue() + "e" + -written.scale();
    }
    String text = Literals.text(value.value(), value.type(), Dialect.BIGQUERY);
    return text.startsWith("(-") ? text.substring(1, text.length() - 1) : text;
  }

  private String function(Expr.Call call) {
    Expr.Clauses clauses = call.clauses();
    String arguments = list(call.arguments());
    return switch (call.name()) {
      case "ASSAY.TRUSTED_CAST" ->
          "SAFE_CAST("
              + print(call.arguments().get(0))
              + " AS "
              + type(((Expr.Literal) call.arguments().get(1)).value().type())
              + ")";
      case "ASSAY.PATTERN" ->
          "REGEXP_REPLACE(REGEXP_REPLACE(REGEXP_REPLACE("
              + arguments
              + ", r'[^\\PL\\p{Lu}]', 'a'), r'\\p{Lu}', 'A'), r'[0-9]', '9')";
      case "ASSAY.ROUGH_FLOAT" -> "CAST(" + arguments + " AS FLOAT64)";
      case "ASSAY.WIDE_SUM" -> "SUM(CAST(" + arguments + " AS NUMERIC))";
      case "ASSAY.QUANTILES" ->
          IntStream.of(1, 5, 10, 15, 19)
              .mapToObj(at -> "APPROX_QUANTILES(" + arguments + ", 20)[SAFE_OFFSET(" + at + ")]")
              .collect(joining(", ", "[", "]"));
      case "ASSAY.TRUSTED_TEXT", "ASSAY.WRITTEN" -> "CAST(" + arguments + " AS STRING)";
      case "ASSAY.ROW_HASH" -> "FARM_FINGERPRINT(TO_JSON_STRING(STRUCT(" + arguments + ")))";
      default ->
          (clauses.safe() ? "SAFE." : "")
              + (call.name().equals("$COUNT_ROWS") ? "COUNT(*" : call.name() + "(")
              + (clauses.distinct() ? "DISTINCT " : "")
              + arguments
              + (clauses.ignoreNulls() ? " IGNORE NULLS" : "")
              + (clauses.orderBy().isEmpty() ? "" : " ORDER BY " + list(clauses.orderBy()))
              + (clauses.limit() == null ? "" : " LIMIT " + clauses.limit())
              + ")"
              + (clauses.over() == null ? "" : " OVER " + window(clauses.over()));
    };
  }

  private String operator(Expr.Call call, String not) {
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
      case "SUBSCRIPT" -> above(ATOM - 1, first) + "[" + print(parts.get(1)) + "]";
      case "OFFSET", "ORDINAL", "SAFE_OFFSET", "SAFE_ORDINAL" ->
          above(ATOM - 1, first) + "[" + symbol + "(" + print(parts.get(1)) + ")]";
      case "EXTRACT" ->
          "EXTRACT("
              + print(first)
              + " FROM "
              + print(parts.get(1))
              + (parts.size() > 2 ? " AT TIME ZONE " + print(parts.get(2)) : "")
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

  private String caseOf(List<Expr> parts, int first) {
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

  private String above(int level, Expr expr) {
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
    if (call.name().equals("$NOT")) {
      return NOT;
    }
    int binary =
        TESTS.contains(call.name())
            ? Precedence.COMPARISON
            : Precedence.of(call.name().substring(1));
    return binary > 0
        ? binary
        : Set.of("$NEGATE", "$POSITIVE", "$~").contains(call.name()) ? Precedence.UNARY : ATOM;
  }
}
