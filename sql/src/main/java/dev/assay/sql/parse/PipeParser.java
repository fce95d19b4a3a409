package dev.assay.sql.parse;

import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Spot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads pipe operators, as the nested queries that they stand for. */
final class PipeParser {
  private final Cursor in;
  private final QueryParser queries;
  private final ExprParser exprs;
  private From from;
  private @Nullable Expr where;

  PipeParser(Cursor in, QueryParser queries, From from) {
    this.in = in;
    this.queries = queries;
    this.exprs = queries.exprs;
    this.from = from;
  }

  PipeParser(Cursor in, QueryParser queries, Query query) {
    this(in, queries, new From.Derived(query, null));
  }

  Query rest() {
    int levels = 0;
    for (; in.take("|>"); levels++) {
      in.descend();
      operator();
    }
    in.ascend(levels);
    return soFar();
  }

  private Query soFar() {
    return where == null && from instanceof From.Derived derived
        ? derived.query()
        : select(List.of(Expr.Star.ALL));
  }

  private Query select(List<Expr> items) {
    return Query.Select.of(items, from, where, List.of());
  }

  private void become(Query query, @Nullable String alias) {
    from = new From.Derived(query, alias);
    where = null;
  }

  /** The alias that outlives an operator which keeps the rows as they are. */
  private @Nullable String alias() {
    if (from instanceof From.Named named) {
      return requireNonNullElse(
          named.alias(), named.name().substring(named.name().lastIndexOf('.') + 1));
    }
    return from instanceof From.Derived derived ? derived.alias() : null;
  }

  private void operator() {
    Spot spot = in.spot();
    String setOperator = queries.setOperator();
    if (setOperator != null) {
      List<Query> inputs = new ArrayList<>(List.of(soFar()));
      inputs.addAll(in.list(() -> in.bracketed(queries::query)));
      become(new Query.SetOperation(setOperator, inputs, spot), null);
    } else if (in.take("WHERE")) {
      filter(spot);
    } else if (in.take("SELECT")) {
      boolean distinct = in.take("DISTINCT");
      become(select(queries.items()), null);
      if (distinct) {
        distinct(spot);
      }
    } else if (in.take("DISTINCT")) {
      distinct(spot);
    } else if (in.take("EXTEND")) {
      List<Expr> items = new ArrayList<>(List.of(Expr.Star.ALL));
      items.addAll(queries.items());
      become(select(items), alias());
    } else if (in.take("SET")) {
      star(List.of(), in.list(this::assignment), List.of(), spot);
    } else if (in.take("DROP")) {
      star(in.list(in::name), List.of(), List.of(), spot);
    } else if (in.take("RENAME")) {
      star(List.of(), List.of(), in.list(queries::replacement), spot);
    } else if (in.take("AS")) {
      become(soFar(), in.name());
    } else if (in.take("AGGREGATE")) {
      aggregate();
    } else if (in.sees("ORDER") || in.sees("LIMIT")) {
      order();
    } else if (queries.froms.seesJoin()
        || in.sees("PIVOT")
        || in.sees("UNPIVOT")
        || in.sees("TABLESAMPLE")) {
      if (where != null) {
        become(soFar(), alias());
      }
      from = queries.froms.seesJoin() ? queries.froms.join(from) : queries.froms.operators(from);
    } else {
      throw in.unexpected("a pipe operator such as SELECT, WHERE, EXTEND, SET, AGGREGATE or JOIN");
    }
  }

  private void filter(Spot spot) {
    Token first = in.peek();
    Expr condition = exprs.expr();
    if (Pattern.compile("(?i)\\)\\s*OVER\\b").matcher(in.textSince(first)).find()) {
      become(
          new Query.Select(
              false,
              false,
              List.of(Expr.Star.ALL),
              from,
              where,
              List.of(),
              false,
              null,
              condition,
              Map.of(),
              spot),
          alias());
    } else {
      where = where == null ? condition : ExprParser.call("$AND", spot, where, condition);
    }
  }

  private void distinct(Spot spot) {
    become(
        new Query.Select(
            true,
            false,
            List.of(Expr.Star.ALL),
            from,
            where,
            List.of(),
            false,
            null,
            null,
            Map.of(),
            spot),
        alias());
  }

  private void order() {
    Query before = soFar();
    if (in.sees("LIMIT")
        && before instanceof Query.Ordered sorted
        && sorted.limit() == null
        && queries.ordered(before) instanceof Query.Ordered cut) {
      become(
          new Query.Ordered(sorted.input(), sorted.orderBy(), cut.limit(), cut.offset()), alias());
    } else {
      become(queries.ordered(select(List.of(Expr.Star.ALL))), alias());
    }
  }

  private void star(
      List<String> except, List<Expr.Alias> replace, List<Expr.Alias> renamed, Spot spot) {
    become(select(List.of(new Expr.Star(null, except, replace, renamed, spot))), alias());
  }

  private Expr.Alias assignment() {
    String name = in.name();
    in.expect("=");
    return new Expr.Alias(exprs.expr(), name);
  }

  private void aggregate() {
    List<Expr.Sorted> aggregates = in.sees("GROUP") ? List.of() : in.list(this::directed);
    boolean ordered = in.take("GROUP", "AND", "ORDER", "BY");
    List<Expr.Sorted> keys =
        ordered || in.take("GROUP", "BY") ? in.list(this::directed) : List.of();
    List<Expr> items = new ArrayList<>();
    List<Expr> groupBy = new ArrayList<>();
    List<Expr.Sorted> order = new ArrayList<>();
    for (Expr.Sorted item : Stream.concat(keys.stream(), aggregates.stream()).toList()) {
      boolean isKey = items.size() < keys.size();
      items.add(item.value() instanceof Expr.Sorted inner ? inner.value() : item.value());
      Expr ordinal = Parser.node(items.size());
      if (isKey) {
        groupBy.add(ordinal);
      }
      if (item.value() instanceof Expr.Sorted || (ordered && isKey)) {
        order.add(new Expr.Sorted(ordinal, item.descending(), item.nullsFirst()));
      }
    }
    Query grouped = Query.Select.of(items, from, where, groupBy);
    become(order.isEmpty() ? grouped : new Query.Ordered(grouped, order, null, 0), null);
  }

  /** An item, wrapped twice when it states a direction. */
  private Expr.Sorted directed() {
    Expr item = exprs.aliased();
    return (in.sees("ASC") || in.sees("DESC")) && exprs.sorted(item) instanceof Expr.Sorted stated
        ? new Expr.Sorted(stated, stated.descending(), stated.nullsFirst())
        : new Expr.Sorted(item, false, true);
  }
}
