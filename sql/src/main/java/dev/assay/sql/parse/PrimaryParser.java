package dev.assay.sql.parse;

import static dev.assay.sql.parse.ExprParser.call;

import dev.assay.sql.function.CallException;
import dev.assay.sql.function.Functions;
import dev.assay.sql.function.Operand;
import dev.assay.sql.parse.Token.Sort;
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
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads literals, names, calls and the forms that start with a keyword. */
final class PrimaryParser {
  private static final Set<String> RESERVED_FUNCTIONS =
      Set.of("IF", "LEFT", "RIGHT", "GROUPING", "ROLLUP", "CUBE", "COLLATE");
  private static final Set<String> NAMESPACES =
      Set.of("SAFE", "NET", "ASSAY", "HLL_COUNT", "ML", "KEYS", "AEAD");
  private final Cursor in;
  private final ExprParser exprs;
  private final QueryParser queries;

  PrimaryParser(Cursor in, ExprParser exprs, QueryParser queries) {
    this.in = in;
    this.exprs = exprs;
    this.queries = queries;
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
      case STRING -> literal(in.next().text(), spot);
      case BYTES ->
          literal(new Values.Bytes(in.next().text().getBytes(StandardCharsets.ISO_8859_1)), spot);
      case QUOTED_NAME -> new Expr.Name(in.name(), spot);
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
    int ahead = 0;
    while (NAMESPACES.contains(in.peek(ahead).upper()) && in.peek(ahead + 1).is(".")) {
      ahead += 2;
    }
    if (in.peek(ahead + 1).is("(") && (in.peek().isName() || RESERVED_FUNCTIONS.contains(word))) {
      return function(spot);
    }
    if (word.startsWith("CURRENT_")
        && Type.named(word.substring(8)).filter(Type::isTemporal).isPresent()) {
      return call(in.next().upper(), spot);
    }
    if (!in.peek().isName()) {
      throw in.unexpected("an expression");
    }
    return new Expr.Name(in.name(), spot);
  }

  private Expr typedLiteral(Type type, Spot spot) {
    try {
      return new Expr.Literal(Functions.typedLiteral(type, in.next().text()), spot);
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
    if (in.sees("FORMAT")) {
      throw in.wrong("CAST with FORMAT is not supported. Use the PARSE_ and FORMAT_ functions.");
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
    if (in.sees("TO")) {
      throw in.unsupported("An INTERVAL with a range of parts");
    }
    return call("$INTERVAL", spot, amount, unit);
  }

  private Expr function(Spot spot) {
    boolean safe = in.take("SAFE", ".");
    StringBuilder name = new StringBuilder(in.next().upper());
    while (in.take(".")) {
      name.append('.').append(in.next().upper());
    }
    in.expect("(");
    boolean distinct = in.take("DISTINCT");
    List<Expr> arguments = List.of();
    if (name.toString().equals("COUNT") && in.take("*")) {
      name = new StringBuilder("$COUNT_ROWS");
    } else if (!in.sees(")")) {
      arguments = exprs.list();
    }
    if (in.sees("=>")) {
      throw in.unsupported("A named argument");
    }
    boolean ignoreNulls = !in.take("RESPECT", "NULLS") && in.take("IGNORE", "NULLS");
    if (in.sees("HAVING")) {
      throw in.wrong("HAVING inside an aggregate is not supported. Use MAX_BY or MIN_BY.");
    }
    List<Expr.Sorted> order = exprs.orderBy();
    Long limit = in.take("LIMIT") ? in.count() : null;
    in.expect(")");
    Expr.Window over = in.take("OVER") ? exprs.window() : null;
    return new Expr.Call(
        name.toString(),
        arguments,
        new Expr.Clauses(safe, distinct, ignoreNulls, order, limit, over),
        spot);
  }
}
