package dev.assay.sql.parse;

import static dev.assay.sql.parse.ExprParser.call;

import dev.assay.sql.function.CallException;
import dev.assay.sql.function.Functions;
import dev.assay.sql.function.Operand;
import dev.assay.sql.parse.Token.Sort;
import dev.assay.sql.runtime.Intervals;
import dev.assay.sql.runtime.ValueException;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads literals, names, calls and the forms that start with a keyword. */
final class PrimaryParser {
  private final Cursor in;
  private final ExprParser exprs;
  private final QueryParser queries;
  final CallParser calls;

  PrimaryParser(Cursor in, ExprParser exprs, QueryParser queries) {
    this.in = in;
    this.exprs = exprs;
    this.queries = queries;
    calls = new CallParser(in, exprs);
  }

  Expr primary() {
    Spot spot = in.spot();
    return switch (in.peek().sort()) {
      case HOLE -> Parser.node(in.hole());
      case PARAMETER -> {
        String name = in.next().text();
        yield new Expr.Param(name, in.catalog.parameter(name).orElse(null), spot);
      }
      case NUMBER -> number("");
      case STRING -> literal(quoted(), spot);
      case BYTES -> literal(new Values.Bytes(quoted().getBytes(StandardCharsets.ISO_8859_1)), spot);
      case QUOTED_NAME -> calls.seesCall() ? calls.call(spot) : name(spot);
      case WORD -> word(spot);
      case SYMBOL, END -> in.sees("[") ? array(null, spot) : bracketed(spot);
    };
  }

  private static Expr literal(@Nullable Object value, Spot spot) {
    return new Expr.Literal(Operand.literal(value), spot);
  }

  Expr number(String sign) {
    Spot spot = in.spot();
    String text = in.peek().upper();
    Operand value;
    try {
      if (text.startsWith("0X")) {
        value = Operand.literal(Long.parseLong(sign + text.substring(2), 16));
      } else if (text.chars().allMatch(Character::isDigit)) {
        value = Operand.literal(Long.parseLong(sign + text));
      } else {
        value = Operand.fractional(new BigDecimal(sign + text), Double.parseDouble(sign + text));
      }
    } catch (NumberFormatException e) {
      throw in.wrong(in.peek().text() + " is not a number that INT64 or FLOAT64 holds.");
    }
    if (value.value() instanceof Double real && real.isInfinite()) {
      throw in.wrong(text + " is too large for FLOAT64.");
    }
    in.next();
    return new Expr.Literal(value, spot);
  }

  private Expr bracketed(Spot spot) {
    if (!in.sees("(")) {
      throw in.unexpected("an expression");
    }
    if (queries.seesBracketedQuery()) {
      return new Expr.Subquery(Expr.Use.SCALAR, in.bracketed(queries::query), null, spot);
    }
    List<Expr> items = in.bracketed(exprs::list);
    return items.size() == 1 ? items.get(0) : new Expr.StructOf(items, null, spot);
  }

  private Expr word(Spot spot) {
    String word = in.peek().upper();
    if (in.take("NULL")) {
      return literal(null, spot);
    }
    if (in.take("TRUE") || in.take("FALSE")) {
      return literal(word.equals("TRUE"), spot);
    }
    if (in.take("CASE")) {
      return caseOf(spot);
    }
    if (in.take("CAST", "(") || in.take("SAFE_CAST", "(")) {
      return cast(word.startsWith("SAFE"), spot);
    }
    if (in.take("EXTRACT", "(")) {
      return extract(spot);
    }
    if (in.take("INTERVAL")) {
      return interval(spot);
    }
    if (in.take("EXISTS") || (in.peek(1).is("(") && in.take("ARRAY"))) {
      return new Expr.Subquery(Expr.Use.valueOf(word), in.bracketed(queries::query), null, spot);
    }
    if (in.sees("ARRAY") || in.sees("STRUCT")) {
      Type type = in.peek(1).is("<") ? in.type() : null;
      if (type == null) {
        in.next();
      }
      return word.equals("ARRAY")
          ? array(type, spot)
          : new Expr.StructOf(in.bracketed(() -> exprs.list(exprs::aliased)), type, spot);
    }
    Optional<Type> type = in.peek(1).sort() == Sort.STRING ? Type.named(word) : Optional.empty();
    if (type.isPresent()) {
      in.next();
      return typedLiteral(type.get(), spot);
    }
    if (in.take("WITH", "(")) {
      return let(spot);
    }
    if (in.sees("RANGE", "<")) {
      in.type();
    }
    if (calls.seesCall()) {
      return calls.call(spot);
    }
    if (word.startsWith("CURRENT_")
        && Type.named(word.substring(8)).filter(Type::isTemporal).isPresent()) {
      return call(in.next().upper(), spot);
    }
    if (!in.peek().isName()) {
      throw in.unexpected("an expression");
    }
    return name(spot);
  }

  private Expr name(Spot spot) {
    String name = in.name();
    return new Expr.Name(name, in.catalog.variable(name).orElse(null), spot);
  }

  private Expr typedLiteral(Type type, Spot spot) {
    try {
      return new Expr.Literal(Functions.typedLiteral(type, quoted()), spot);
    } catch (CallException e) {
      throw new SqlException(spot, e.problem());
    }
  }

  private Expr array(@Nullable Type type, Spot spot) {
    in.expect("[");
    List<Expr> elements = in.sees("]") ? List.of() : exprs.list();
    in.expect("]");
    return new Expr.ArrayOf(elements, type, spot);
  }

  private Expr caseOf(Spot spot) {
    List<Expr> parts = new ArrayList<>();
    boolean onValue = !in.sees("WHEN");
    if (onValue) {
      parts.add(exprs.expr());
    }
    do {
      in.expect("WHEN");
      parts.add(exprs.expr());
      in.expect("THEN");
      parts.add(exprs.expr());
    } while (in.sees("WHEN"));
    parts.add(in.take("ELSE") ? exprs.expr() : Parser.node(null));
    in.expect("END");
    return new Expr.Call(onValue ? "$CASE_OF" : "$CASE", parts, spot);
  }

  private Expr cast(boolean safe, Spot spot) {
    Expr value = exprs.expr();
    in.expect("AS");
    Type type = in.type();
    if (in.take("FORMAT")) {
      List<Expr> parts =
          new ArrayList<>(
              List.of(value, new Expr.Literal(Operand.constant(type, null)), exprs.expr()));
      if (in.take("AT", "TIME", "ZONE")) {
        parts.add(exprs.expr());
      }
      in.expect(")");
      return new Expr.Call(
          "$CAST_FORMAT", parts, safe ? Expr.Clauses.SAFE : Expr.Clauses.NONE, spot);
    }
    if (in.sees("(")) {
      throw in.wrong("A CAST takes no digits or length with its type. Use ROUND or LEFT.");
    }
    in.expect(")");
    return new Expr.Cast(value, type, safe, spot);
  }

  private Expr extract(Spot spot) {
    List<Expr> parts = new ArrayList<>(List.of(exprs.expr()));
    in.expect("FROM");
    parts.add(exprs.expr());
    if (in.take("AT", "TIME", "ZONE")) {
      parts.add(exprs.expr());
    }
    in.expect(")");
    return new Expr.Call("$EXTRACT", parts, spot);
  }

  private Expr interval(Spot spot) {
    Expr amount = exprs.expr();
    Expr unit = new Expr.Name(in.name(), spot);
    if (in.take("TO")) {
      if (!(amount instanceof Expr.Literal text && text.value().value() instanceof String parts)) {
        throw new SqlException(
            spot, "An INTERVAL with a range of parts takes a string, such as '1-2' YEAR TO MONTH.");
      }
      try {
        return new Expr.Literal(
            Operand.constant(Type.INTERVAL, Intervals.parse(parts, unit.implicitName(), in.name())),
            spot);
      } catch (ValueException e) {
        throw new SqlException(spot, e.getMessage());
      }
    }
    if (amount instanceof Expr.Literal text && text.value().value() instanceof String part) {
      return intervalOfText(part, unit, spot);
    }
    return call("$INTERVAL", spot, amount, unit);
  }

  /** A whole number in quotes is a step like any other. */
  private static Expr intervalOfText(String text, Expr unit, Spot spot) {
    if (text.matches("[-+]?\\d{1,18}")) {
      return call("$INTERVAL", spot, literal(Long.valueOf(text), spot), unit);
    }
    try {
      return new Expr.Literal(
          Operand.constant(
              Type.INTERVAL, Intervals.parse(text, unit.implicitName(), unit.implicitName())),
          spot);
    } catch (ValueException e) {
      throw new SqlException(spot, e.getMessage());
    }
  }

  private Expr let(Spot spot) {
    List<Expr.Alias> variables = new ArrayList<>();
    do {
      in.descend();
      String name = in.name();
      in.expect("AS");
      variables.add(new Expr.Alias(exprs.expr(), name));
      in.expect(",");
    } while (in.peek().isName() && in.peek(1).is("AS"));
    Expr body = exprs.expr();
    in.expect(")");
    in.ascend(variables.size());
    return new Expr.Let(variables, body, spot);
  }

  /** Quoted parts that stand side by side are one literal. */
  private String quoted() {
    Sort sort = in.peek().sort();
    StringBuilder text = new StringBuilder(in.next().text());
    while (in.peek().sort() == sort && in.peek().start() > in.peek(-1).end()) {
      text.append(in.next().text());
    }
    return text.toString();
  }
}
