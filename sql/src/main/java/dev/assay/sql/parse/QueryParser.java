package dev.assay.sql.parse;

import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads queries. */
final class QueryParser {
  final ExprParser exprs;
  final FromParser froms;
  private final Cursor in;

  QueryParser(Cursor in) {
    this.in = in;
    exprs = new ExprParser(in, this);
    froms = new FromParser(in, exprs, this);
  }

  /** Whether the next bracket holds a query, as opposed to an expression or a join. */
  boolean seesBracketedQuery() {
    if (!in.sees("(")) {
      return false;
    }
    int opened = 0;
    while (in.peek(opened).is("(")) {
      opened++;
    }
    Token first = in.peek(opened);
    if (!first.is("SELECT") && !first.is("WITH") && !first.is("FROM")) {
      return false;
    }
    int level = opened;
    for (int ahead = opened; opened > 1 && in.peek(ahead).sort() != Token.Sort.END; ahead++) {
      level += in.peek(ahead).is("(") ? 1 : in.peek(ahead).is(")") ? -1 : 0;
      if (level < opened) {
        if (!in.peek(ahead + 1).upper().matches("\\)|UNION|EXCEPT|INTERSECT|ORDER|LIMIT|\\|>")) {
          return false;
        }
        opened--;
      }
    }
    return true;
  }

  Query query() {
    in.descend();
    boolean with = in.take("WITH");
    boolean recursive = with && in.take("RECURSIVE");
    List<Query.Cte> tables = with ? in.list(this::cte) : List.of();
    Query body =
        in.take("FROM")
            ? new PipeParser(in, this, froms.from()).rest()
            : new PipeParser(in, this, ordered(setOperation())).rest();
    in.ascend(1);
    return with ? new Query.With(recursive, tables, body) : body;
  }

  Query ordered(Query input) {
    List<Expr.Sorted> order = exprs.orderBy();
    Long limit = in.take("LIMIT") ? in.count() : null;
    long offset = limit != null && in.take("OFFSET") ? in.count() : 0;
    return order.isEmpty() && limit == null
        ? input
        : new Query.Ordered(input, order, limit, offset);
  }

  @Nullable String setOperator() {
    if (!in.sees("UNION") && !in.sees("INTERSECT") && !in.sees("EXCEPT")) {
      return null;
    }
    String word = in.next().upper();
    if (!in.sees("DISTINCT") && !in.sees("ALL")) {
      throw in.unexpected("ALL or DISTINCT after " + word);
    }
    String operator = word + " " + in.next().upper();
    if (in.sees("BY") || in.sees("CORRESPONDING")) {
      throw in.unsupported(word + " by name");
    }
    return operator;
  }

  List<Expr> items() {
    return exprs.list(this::item).stream().filter(item -> !item.equals(TRAILING)).toList();
  }

  private static final Expr TRAILING = new Expr.Name("", Spot.NONE);

  private Expr item() {
    if (in.peek(-1).is(",")
        && (in.sees("FROM")
            || in.sees(")")
            || in.sees(";")
            || in.sees("|>")
            || in.peek().sort() == Token.Sort.END)) {
      return TRAILING;
    }
    Spot spot = in.spot();
    Expr value = in.take("*") ? null : exprs.aliased();
    if (value != null && !in.take(".", "*")) {
      return value;
    }
    List<String> except = in.sees("EXCEPT", "(") && in.take("EXCEPT") ? in.names() : List.of();
    List<Expr.Alias> replace =
        in.take("REPLACE") ? in.bracketed(() -> in.list(this::replacement)) : List.of();
    return new Expr.Star(value, except, replace, List.of(), spot);
  }

  Expr.Alias replacement() {
    if (exprs.aliased() instanceof Expr.Alias alias) {
      return alias;
    }
    throw in.unexpected("AS and a name");
  }

  private Query.Cte cte() {
    String name = in.name();
    in.expect("AS");
    return new Query.Cte(name, in.bracketed(this::query), "");
  }

  private Query setOperation() {
    List<Query> inputs = new ArrayList<>(List.of(term()));
    Spot spot = in.spot();
    String first = setOperator();
    for (String operator = first; operator != null; operator = setOperator()) {
      if (!operator.equals(first)) {
        throw in.wrong("Different set operations need brackets to show their order.");
      }
      inputs.add(term());
    }
    return first == null ? inputs.get(0) : new Query.SetOperation(first, inputs, spot);
  }

  private Query term() {
    if (in.seesHole(Query.class)) {
      return in.hole(Query.class);
    }
    if (in.sees("(")) {
      return in.bracketed(this::query);
    }
    Spot spot = in.spot();
    in.expect("SELECT");
    boolean distinct = !in.take("ALL") && in.take("DISTINCT");
    if (in.sees("AS", "VALUE")) {
      throw in.unsupported("SELECT AS VALUE");
    }
    boolean asStruct = in.take("AS", "STRUCT");
    List<Expr> items = items();
    From from = in.take("FROM") ? froms.from() : null;
    Expr where = in.take("WHERE") ? exprs.expr() : null;
    boolean groupAll = in.take("GROUP", "BY", "ALL");
    List<Expr> groupBy = in.take("GROUP", "BY") ? exprs.list(this::grouping) : List.of();
    Expr having = in.take("HAVING") ? exprs.expr() : null;
    Expr qualify = in.take("QUALIFY") ? exprs.expr() : null;
    Map<String, Expr.Window> windows = new LinkedHashMap<>();
    if (in.take("WINDOW")) {
      do {
        String name = Schema.key(in.name());
        in.expect("AS");
        windows.put(name, exprs.window());
      } while (in.take(","));
    }
    return new Query.Select(
        distinct, asStruct, items, from, where, groupBy, groupAll, having, qualify, windows, spot);
  }

  private Expr grouping() {
    Spot spot = in.spot();
    if (in.take("(", ")")) {
      return new Expr.Call("$SET", List.of(), spot);
    }
    if (in.take("GROUPING", "SETS")) {
      return new Expr.Call(
          "GROUPING SETS", in.bracketed(() -> exprs.list(this::groupingSet)), spot);
    }
    return exprs.expr();
  }

  private Expr groupingSet() {
    Expr set = grouping();
    return set instanceof Expr.StructOf tuple
        ? new Expr.Call("$SET", tuple.fields(), tuple.spot())
        : set;
  }
}
