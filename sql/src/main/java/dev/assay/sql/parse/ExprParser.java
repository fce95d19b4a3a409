package dev.assay.sql.parse;

import dev.assay.sql.function.Operand;
import dev.assay.sql.function.Refusals;
import dev.assay.sql.parse.Token.Sort;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads operators by their precedence. */
final class ExprParser {
  private final Cursor in;
  private final PrimaryParser primaries;
  private final QueryParser queries;

  ExprParser(Cursor in, QueryParser queries) {
    this.in = in;
    this.queries = queries;
    primaries = new PrimaryParser(in, this, queries);
  }

  Expr expr() {
    in.descend();
    Expr value = chain("OR", () -> chain("AND", this::negation));
    in.ascend(1);
    return value;
  }

  /** A comma-separated list, into which a hole that holds a list is spliced. */
  List<Expr> list(Supplier<Expr> item) {
    List<Expr> items = new ArrayList<>();
    do {
      if (in.seesHole(List.class)) {
        for (Object each : in.hole(List.class)) {
          items.add(Parser.node(each));
        }
      } else {
        items.add(item.get());
      }
    } while (in.take(","));
    return items;
  }

  List<Expr> list() {
    return list(this::expr);
  }

  Expr aliased() {
    Expr value = expr();
    String alias = in.alias();
    return alias == null ? value : new Expr.Alias(value, alias);
  }

  List<Expr.Sorted> orderBy() {
    if (!in.take("ORDER", "BY")) {
      return List.of();
    }
    return list(() -> sorted(expr())).stream()
        .map(key -> key instanceof Expr.Sorted sorted ? sorted : new Expr.Sorted(key, false, true))
        .toList();
  }

  Expr sorted(Expr key) {
    if (key instanceof Expr.Sorted) {
      return key;
    }
    if (in.sees("COLLATE")) {
      throw in.wrong(Refusals.ofFunction("COLLATE").orElseThrow());
    }
    boolean descending = !in.take("ASC") && in.take("DESC");
    return new Expr.Sorted(
        key, descending, in.take("NULLS", "FIRST") || (!in.take("NULLS", "LAST") && !descending));
  }

  Expr.Window window() {
    if (!in.take("(")) {
      return new Expr.Window(in.name(), List.of(), List.of(), "");
    }
    Expr.Window start = in.seesHole(Expr.Window.class) ? in.hole(Expr.Window.class) : null;
    String base = in.peek().isName() ? in.name() : null;
    List<Expr> partition =
        start != null ? start.partitionBy() : in.take("PARTITION", "BY") ? list() : List.of();
    List<Expr.Sorted> order = start != null ? start.orderBy() : orderBy();
    String frame = "";
    if (in.sees("ROWS") || in.sees("RANGE")) {
      frame = in.next().upper() + " BETWEEN ";
      boolean between = in.take("BETWEEN");
      frame += frameBound();
      if (between) {
        in.expect("AND");
      }
      frame += " AND " + (between ? frameBound() : "CURRENT ROW");
    }
    in.expect(")");
    return new Expr.Window(base, partition, order, frame);
  }

  private String frameBound() {
    if (in.take("CURRENT", "ROW")) {
      return "CURRENT ROW";
    }
    String distance = in.take("UNBOUNDED") ? "UNBOUNDED" : String.valueOf(in.count());
    if (in.take("PRECEDING")) {
      return distance + " PRECEDING";
    }
    in.expect("FOLLOWING");
    return distance + " FOLLOWING";
  }

  private Expr chain(String word, Supplier<Expr> operand) {
    Expr first = operand.get();
    if (!in.sees(word)) {
      return first;
    }
    Spot spot = in.spot();
    List<Expr> all = new ArrayList<>(List.of(first));
    while (in.take(word)) {
      all.add(operand.get());
    }
    return new Expr.Call("$" + word, all, spot);
  }

  private Expr negation() {
    if (!in.sees("NOT")) {
      return comparison();
    }
    Spot spot = in.spot();
    in.next();
    in.descend();
    Expr value = call("$NOT", spot, negation());
    in.ascend(1);
    return value;
  }

  private Expr comparison() {
    Expr left = operand();
    Spot spot = in.spot();
    if (in.peek().sort() == Sort.SYMBOL
        && Precedence.of(in.peek().text()) == Precedence.COMPARISON) {
      String symbol = in.next().text();
      return call("$" + (symbol.equals("<>") ? "!=" : symbol), spot, left, operand());
    }
    boolean is = in.take("IS");
    boolean negated =
        (is || in.peek(1).is("IN") || in.peek(1).is("LIKE") || in.peek(1).is("BETWEEN"))
            && in.take("NOT");
    Expr test = is ? isTest(left, spot) : membership(left, negated, spot);
    return negated ? call("$NOT", spot, test) : test;
  }

  private Expr isTest(Expr left, Spot spot) {
    if (in.take("UNKNOWN")) {
      return call("$IS_NULL", spot, call("$NOT", spot, left));
    }
    if (in.take("NULL")) {
      return call("$IS_NULL", spot, left);
    }
    if (in.sees("TRUE") || in.sees("FALSE")) {
      return call("$IS_" + in.next().upper(), spot, left);
    }
    if (!in.take("DISTINCT", "FROM")) {
      throw in.unexpected("NULL, TRUE, FALSE or DISTINCT FROM");
    }
    return call("$IS_DISTINCT", spot, left, operand());
  }

  private Expr membership(Expr left, boolean negated, Spot spot) {
    if (in.take("LIKE")) {
      return like(left, negated, spot);
    }
    if (in.take("BETWEEN")) {
      Expr low = operand();
      in.expect("AND");
      return call("$BETWEEN", spot, left, low, operand());
    }
    if (!in.take("IN")) {
      return left;
    }
    if (in.take("UNNEST")) {
      return call("$IN_ARRAY", spot, left, in.bracketed(this::expr));
    }
    if (queries.seesBracketedQuery()) {
      return new Expr.Subquery(Expr.Use.IN, in.bracketed(queries::query), left, spot);
    }
    List<Expr> all = new ArrayList<>(List.of(left));
    all.addAll(in.bracketed(this::list));
    return all.size() == 1 ? Parser.node(false) : new Expr.Call("$IN", all, spot);
  }

  /** NOT LIKE ANY holds unless all the patterns match, and NOT LIKE ALL unless any does. */
  private Expr like(Expr left, boolean negated, Spot spot) {
    boolean all = in.take("ALL");
    if (!all && !in.take("ANY") && !in.take("SOME")) {
      Expr pattern = operand();
      if (Stream.of(left, pattern).anyMatch(ExprParser::isWrittenNull)) {
        throw new SqlException(spot, "LIKE cannot take a bare NULL. To find one, write IS NULL.");
      }
      return call("$LIKE", spot, left, pattern);
    }
    if (in.take("UNNEST")) {
      return call(all == negated ? "$LIKE_ANY" : "$LIKE_ALL", spot, left, in.bracketed(this::expr));
    }
    List<Expr> tests =
        in.bracketed(this::list).stream()
            .map(pattern -> call("$LIKE", spot, left, pattern))
            .toList();
    return new Expr.Call(all == negated ? "$OR" : "$AND", tests, spot);
  }

  private static boolean isWrittenNull(Expr expr) {
    return expr instanceof Expr.Literal literal
        && literal.value().form() == Operand.Form.UNTYPED
        && literal.spot().place() != null;
  }

  /** An expression that binds more tightly than a comparison. */
  Expr operand() {
    return binary(Precedence.COMPARISON + 1);
  }

  private Expr binary(int least) {
    Expr left = unary();
    int levels = 0;
    while (in.peek().sort() == Sort.SYMBOL) {
      // The lexer keeps >> apart, since it also closes nested types.
      boolean shift = in.sees(">", ">");
      String symbol = shift ? ">>" : in.peek().text();
      int precedence = Precedence.of(symbol);
      if (precedence < least || (symbol.equals("*") && in.peek(-1).is("."))) {
        break;
      }
      Spot spot = in.spot();
      in.next();
      if (shift) {
        in.next();
      }
      in.descend();
      levels++;
      left = call("$" + symbol, spot, left, binary(precedence + 1));
    }
    in.ascend(levels);
    return left;
  }

  private Expr unary() {
    Spot spot = in.spot();
    if (in.sees("-") && in.peek(1).sort() == Sort.NUMBER) {
      in.next();
      return primaries.number("-");
    }
    if (!in.sees("-") && !in.sees("~") && !in.sees("+")) {
      return postfix();
    }
    String name = in.sees("-") ? "$NEGATE" : in.sees("+") ? "$POSITIVE" : "$~";
    in.next();
    in.descend();
    Expr value = call(name, spot, unary());
    in.ascend(1);
    return value;
  }

  private Expr postfix() {
    Expr value = primaries.primary();
    int levels = 0;
    for (; in.sees("[") || (in.sees(".") && !in.peek(1).is("*")); levels++) {
      in.descend();
      Spot spot = in.spot();
      if (in.take(".")) {
        value = member(value, spot);
        continue;
      }
      in.expect("[");
      boolean worded = in.peek(1).is("(") && in.peek().upper().matches("(SAFE_)?(OFFSET|ORDINAL)");
      value =
          worded
              ? call("$" + in.next().upper(), spot, value, in.bracketed(this::expr))
              : call("$SUBSCRIPT", spot, value, expr());
      in.expect("]");
    }
    in.ascend(levels);
    return value;
  }

  /** What follows a dot: a field, or a chained call. */
  private Expr member(Expr value, Spot spot) {
    if (in.sees("(") || (in.peek().sort() == Sort.WORD && in.peek(1).is("("))) {
      if (!in.peek(-2).is(")") && (value instanceof Expr.Name || value instanceof Expr.Field)) {
        throw new SqlException(
            spot,
            "There is no function "
                + value.implicitName()
                + "."
                + in.peek().text()
                + ". To chain a call to a column, put the column in brackets.");
      }
      return primaries.calls.chained(value, spot);
    }
    return new Expr.Field(
        value, in.peek().sort() == Sort.WORD ? in.next().text() : in.name(), spot);
  }

  static Expr call(String name, Spot spot, Expr... arguments) {
    return new Expr.Call(name, List.of(arguments), spot);
  }
}
