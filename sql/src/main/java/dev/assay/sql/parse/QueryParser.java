package dev.assay.sql.parse;

import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.function.Refusals;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Query.ByName.Mode;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Spot;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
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
    if (!first.is("SELECT")
        && !(first.is("WITH") && !in.peek(opened + 1).is("("))
        && !first.is("FROM")) {
      return false;
    }
    int level = opened;
    for (int ahead = opened; opened > 1 && in.peek(ahead).sort() != Token.Sort.END; ahead++) {
      level += in.peek(ahead).is("(") ? 1 : in.peek(ahead).is(")") ? -1 : 0;
      if (level < opened) {
        if (!in.peek(ahead + 1).upper().matches("\\)|ORDER|LIMIT|\\|>")
            && !seesSetOperator(ahead + 1)) {
          return false;
        }
        opened--;
      }
    }
    return true;
  }

  Query query() {
    in.descend();
    Query query = in.sees("WITH") ? with(this::body) : body();
    in.ascend(1);
    return query;
  }

  Query with(Supplier<Query> body) {
    in.expect("WITH");
    boolean recursive = in.take("RECURSIVE");
    List<Query.Cte> tables = new ArrayList<>();
    do {
      tables.add(cte());
    } while (in.take(",") && !in.sees("|>"));
    return new Query.With(recursive, tables, body.get());
  }

  private Query body() {
    if (in.take("FROM")) {
      return new PipeParser(in, this).after(froms.from());
    }
    boolean bracketed = in.sees("(");
    Query query = ordered(setOperation());
    if (bracketed
        && in.peek(-1).is(")")
        && (in.sees("AS") ? in.peek(2) : in.peek(1)).is("|>")
        && !in.sees("|>")) {
      return new PipeParser(in, this).after(new From.Derived(query, in.alias()));
    }
    return in.sees("|>") ? new PipeParser(in, this).after(new From.Derived(query, null)) : query;
  }

  Query ordered(Query input) {
    List<Expr.Sorted> order = exprs.orderBy();
    Long limit = in.take("LIMIT") ? in.count() : null;
    long offset = limit != null && in.take("OFFSET") ? in.count() : 0;
    return order.isEmpty() && limit == null
        ? input
        : new Query.Ordered(input, order, limit, offset);
  }

  /** The words between two queries. */
  record SetOperator(String words, Query.@Nullable ByName byName) {}

  boolean seesSetOperator() {
    return seesSetOperator(0);
  }

  private boolean seesSetOperator(int first) {
    int ahead = first;
    while (ahead < first + 2
        && Stream.of("INNER", "LEFT", "FULL", "OUTER").anyMatch(in.peek(ahead)::is)) {
      ahead++;
    }
    return Stream.of("UNION", "INTERSECT", "EXCEPT").anyMatch(in.peek(ahead)::is);
  }

  @Nullable SetOperator setOperator() {
    if (!seesSetOperator()) {
      return null;
    }
    Query.ByName.Mode mode =
        in.take("INNER")
            ? Mode.INNER
            : in.take("LEFT") ? Mode.LEFT : in.take("FULL") || in.sees("OUTER") ? Mode.FULL : null;
    in.take("OUTER");
    String word = in.next().upper();
    if (!in.sees("DISTINCT") && !(in.sees("ALL") && word.equals("UNION"))) {
      throw in.unexpected((word.equals("UNION") ? "ALL or " : "") + "DISTINCT after " + word);
    }
    return new SetOperator(word + " " + in.next().upper(), byName(mode));
  }

  private Query.@Nullable ByName byName(@Nullable Mode mode) {
    if (in.take("BY", "NAME")) {
      return new Query.ByName(
          requireNonNullElse(mode, Mode.STRICT), in.take("ON") ? in.names() : List.of());
    }
    boolean strict = mode == null && in.take("STRICT");
    if (mode == null && !strict && !in.sees("CORRESPONDING")) {
      return null;
    }
    if (!in.take("CORRESPONDING")) {
      throw in.unexpected("BY NAME or CORRESPONDING");
    }
    return new Query.ByName(
        strict ? Mode.STRICT : requireNonNullElse(mode, Mode.INNER),
        in.take("BY") ? in.names() : List.of());
  }

  boolean seesEndOfList() {
    return Stream.of("FROM", ")", ";", "|>").anyMatch(in::sees)
        || in.peek().sort() == Token.Sort.END
        || seesSetOperator();
  }

  List<Expr> items() {
    return exprs.list(this::item).stream().filter(item -> !item.equals(TRAILING)).toList();
  }

  private static final Expr TRAILING = new Expr.Name("", Spot.NONE);

  private Expr item() {
    if (in.peek(-1).is(",") && seesEndOfList()) {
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

  private Expr.Alias replacement() {
    if (exprs.aliased() instanceof Expr.Alias alias) {
      return alias;
    }
    throw in.unexpected("AS and a name");
  }

  private Query.Cte cte() {
    Spot spot = in.spot();
    String name = in.name();
    in.expect("AS");
    return new Query.Cte(name, in.bracketed(this::query), "", spot);
  }

  private Query setOperation() {
    List<Query> inputs = new ArrayList<>(List.of(term()));
    Spot spot = in.spot();
    SetOperator first = setOperator();
    for (SetOperator operator = first; operator != null; operator = setOperator()) {
      if (!operator.equals(first)) {
        throw in.wrong("Different set operations need brackets to show their order.");
      }
      inputs.add(term());
    }
    return first == null
        ? inputs.get(0)
        : new Query.SetOperation(first.words(), inputs, first.byName(), spot);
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
    AggregationThreshold threshold =
        in.take("WITH", "AGGREGATION_THRESHOLD") ? AggregationThreshold.read(in, exprs) : null;
    if (in.sees("WITH") && !in.peek(1).is("(")) {
      throw in.wrong(Refusals.of("SELECT WITH " + in.peek(1).upper(), ""));
    }
    boolean distinct = !in.take("ALL") && in.take("DISTINCT");
    Query.Shape shape = shape();
    List<Expr> items = items();
    From from = in.take("FROM") ? froms.from() : null;
    Expr where = in.take("WHERE") ? exprs.expr() : null;
    boolean groupAll = in.take("GROUP", "BY", "ALL");
    List<Expr> groupBy =
        !groupAll && in.take("GROUP", "BY") ? exprs.list(this::grouping) : List.of();
    Expr having = in.take("HAVING") ? exprs.expr() : null;
    having = threshold == null ? having : threshold.having(items, having);
    Expr qualify = in.take("QUALIFY") ? exprs.expr() : null;
    return new Query.Select(
        distinct, shape, items, from, where, groupBy, groupAll, having, qualify, windows(), spot);
  }

  Query.Shape shape() {
    return in.take("AS", "STRUCT")
        ? Query.Shape.STRUCT
        : in.take("AS", "VALUE") ? Query.Shape.VALUE : Query.Shape.COLUMNS;
  }

  Map<String, Expr.Window> windows() {
    Map<String, Expr.Window> windows = new LinkedHashMap<>();
    if (in.take("WINDOW")) {
      do {
        String name = Schema.key(in.name());
        in.expect("AS");
        if (windows.put(name, exprs.window()) != null) {
          throw in.wrong("WINDOW names " + name + " twice.");
        }
      } while (in.take(","));
    }
    return windows;
  }

  Expr grouping() {
    Spot spot = in.spot();
    if (in.take("(", ")")) {
      return new Expr.Call("$SET", List.of(), spot);
    }
    if (in.take("GROUPING", "SETS")) {
      return new Expr.Call(
          "GROUPING SETS", in.bracketed(() -> exprs.list(this::groupingSet)), spot);
    }
    if (in.sees("ROLLUP", "(") || in.sees("CUBE", "(")) {
      return new Expr.Call(
          in.next().upper(), in.bracketed(() -> exprs.list(this::groupingSet)), spot);
    }
    return exprs.expr();
  }

  private Expr groupingSet() {
    boolean bracketed = in.sees("(");
    in.descend();
    Expr set = grouping();
    in.ascend(1);
    return bracketed && set instanceof Expr.StructOf tuple
        ? new Expr.Call("$SET", tuple.fields(), tuple.spot())
        : set;
  }
}
