package dev.assay.sql.parse;

import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Query.Operator;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads pipe operators, each as the query over the rows before it that does the same. */
final class PipeParser {
  private static final From PREVIOUS = new From.Previous();
  private static final List<Expr> ALL = List.of(Expr.Star.ALL);

  private final Cursor in;
  private final QueryParser queries;
  private final ExprParser exprs;

  PipeParser(Cursor in, QueryParser queries) {
    this.in = in;
    this.queries = queries;
    this.exprs = queries.exprs;
  }

  Query after(From start) {
    List<Query.Stage> stages = new ArrayList<>();
    while (in.take("|>")) {
      in.descend();
      stages.add(stage(in.spot()));
    }
    in.ascend(stages.size());
    return new Query.Pipe(start, stages);
  }

  private Query.Stage stage(Spot spot) {
    QueryParser.SetOperator combine = queries.setOperator();
    if (combine != null) {
      List<Query> inputs = new ArrayList<>(List.of(select(ALL, spot)));
      inputs.addAll(in.list(() -> in.bracketed(queries::query)));
      return new Query.Stage(
          Operator.COMBINE,
          new Query.SetOperation(combine.words(), inputs, combine.byName(), spot));
    } else if (queries.froms.seesJoin()) {
      return table(Operator.TABLE, queries.froms.join(PREVIOUS));
    } else if (Stream.of("PIVOT", "UNPIVOT", "TABLESAMPLE", "MATCH_RECOGNIZE").anyMatch(in::sees)) {
      return table(Operator.TABLE, queries.froms.operators(PREVIOUS));
    } else if (in.take("CALL")) {
      return table(
          Operator.TABLE,
          queries.froms.operators(
              queries.froms.invoked(in.path(), List.of(new Expr.TableArgument(PREVIOUS)), spot)));
    } else if (in.take("AS")) {
      return table(Operator.AS, new From.Derived(select(ALL, spot), in.name()));
    } else if (in.sees("WITH")) {
      return new Query.Stage(Operator.WITH, queries.with(() -> select(ALL, spot)));
    } else if (in.sees("ORDER")) {
      return new Query.Stage(
          Operator.ORDER, new Query.Ordered(select(ALL, spot), exprs.orderBy(), null, 0));
    } else if (in.sees("LIMIT")) {
      return new Query.Stage(Operator.LIMIT, queries.ordered(select(ALL, spot)));
    } else if (in.take("AGGREGATE")) {
      return new Query.Stage(Operator.AGGREGATE, aggregate(spot));
    }
    return columns(spot);
  }

  /** The operators that are one plain SELECT. */
  private Query.Stage columns(Spot spot) {
    if (in.take("WHERE")) {
      return new Query.Stage(Operator.WHERE, select(ALL, spot).qualified(exprs.expr()));
    } else if (in.take("SELECT")) {
      boolean distinct = !in.take("ALL") && in.take("DISTINCT");
      return new Query.Stage(
          Operator.SELECT,
          select(distinct, queries.shape(), queries.items(), queries.windows(), spot));
    } else if (in.take("DISTINCT")) {
      return new Query.Stage(
          Operator.DISTINCT, select(true, Query.Shape.COLUMNS, ALL, Map.of(), spot));
    } else if (in.take("EXTEND") || in.take("WINDOW")) {
      List<Expr> items = Stream.concat(ALL.stream(), queries.items().stream()).toList();
      return new Query.Stage(
          Operator.EXTEND, select(false, Query.Shape.COLUMNS, items, queries.windows(), spot));
    } else if (in.take("SET")) {
      return star(
          Operator.SET, new Expr.Star(null, List.of(), listed(this::assignment), List.of(), spot));
    } else if (in.take("DROP")) {
      return star(Operator.DROP, new Expr.Star(null, listed(in::name), List.of(), List.of(), spot));
    } else if (in.take("RENAME")) {
      return star(
          Operator.RENAME, new Expr.Star(null, List.of(), List.of(), listed(this::renaming), spot));
    }
    throw in.unexpected("a pipe operator such as SELECT, WHERE, EXTEND, SET, AGGREGATE or JOIN");
  }

  private static Query.Select select(List<Expr> items, Spot spot) {
    return select(false, Query.Shape.COLUMNS, items, Map.of(), spot);
  }

  private static Query.Select select(
      boolean distinct,
      Query.Shape shape,
      List<Expr> items,
      Map<String, Expr.Window> windows,
      Spot spot) {
    return new Query.Select(
        distinct, shape, items, PREVIOUS, null, List.of(), false, null, null, windows, spot);
  }

  private static Query.Stage table(Operator operator, From from) {
    return new Query.Stage(operator, Query.Select.of(ALL, from, null, List.of()));
  }

  private static Query.Stage star(Operator operator, Expr.Star star) {
    return new Query.Stage(operator, select(List.of(star), star.spot()));
  }

  /** A list that may end with a comma. */
  private <T> List<T> listed(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (in.take(",") && !queries.seesEndOfList() && !in.sees("GROUP"));
    return items;
  }

  private Expr.Alias assignment() {
    String name = in.name();
    in.expect("=");
    return new Expr.Alias(exprs.expr(), name);
  }

  private Expr.Alias renaming() {
    Spot spot = in.spot();
    Expr old = new Expr.Name(in.name(), spot);
    in.take("AS");
    return new Expr.Alias(old, in.name());
  }

  /** The keys are the first items, and both GROUP BY and ORDER BY name items by their numbers. */
  private Query aggregate(Spot spot) {
    List<Expr> aggregates = in.sees("GROUP") ? List.of() : listed(this::directed);
    boolean ordered = in.take("GROUP", "AND", "ORDER", "BY");
    List<Expr> keys = ordered || in.take("GROUP", "BY") ? listed(this::key) : List.of();
    List<Expr> items = new ArrayList<>();
    List<Expr.Sorted> order = new ArrayList<>();
    List<Expr> groupBy = keys.stream().map(key -> numbered(key, ordered, items, order)).toList();
    for (Expr aggregate : aggregates) {
      items.add(aggregate instanceof Expr.Sorted sorted ? sorted.value() : aggregate);
      if (aggregate instanceof Expr.Sorted sorted) {
        order.add(
            new Expr.Sorted(Parser.node(items.size()), sorted.descending(), sorted.nullsFirst()));
      }
    }
    if (items.isEmpty()) {
      throw new SqlException(spot, "AGGREGATE needs an aggregate or a key.");
    }
    List<Expr> all = groupBy.isEmpty() ? List.of(new Expr.Call("$SET", List.of(), spot)) : groupBy;
    Query grouped =
        new Query.Select(
            false,
            Query.Shape.COLUMNS,
            items,
            PREVIOUS,
            null,
            all,
            false,
            null,
            null,
            Map.of(),
            spot);
    return order.isEmpty() ? grouped : new Query.Ordered(grouped, order, null, 0);
  }

  private Expr key() {
    if (in.peek().sort() == Token.Sort.NUMBER && Precedence.of(in.peek(1).text()) == 0) {
      throw in.wrong("In a pipe, GROUP BY takes no column numbers. Write the column's name.");
    }
    return in.sees("(", ")") || in.sees("GROUPING", "SETS") || in.sees("ROLLUP") || in.sees("CUBE")
        ? queries.grouping()
        : directed();
  }

  private Expr directed() {
    Expr item = exprs.aliased();
    return in.sees("ASC") || in.sees("DESC") || in.sees("NULLS") ? exprs.sorted(item) : item;
  }

  private static Expr numbered(
      Expr key, boolean ordered, List<Expr> items, List<Expr.Sorted> order) {
    if (key instanceof Expr.Call several
        && Set.of("ROLLUP", "CUBE", "GROUPING SETS", "$SET").contains(several.name())) {
      List<Expr> parts =
          several.arguments().stream().map(part -> numbered(part, ordered, items, order)).toList();
      return new Expr.Call(several.name(), parts, several.spot());
    }
    Expr value = key instanceof Expr.Sorted sorted ? sorted.value() : key;
    if (!items.contains(value)) {
      items.add(value);
    }
    Expr number = Parser.node(items.indexOf(value) + 1);
    if (key instanceof Expr.Sorted sorted) {
      order.add(new Expr.Sorted(number, sorted.descending(), sorted.nullsFirst()));
    } else if (ordered) {
      order.add(new Expr.Sorted(number, false, true));
    }
    return number;
  }
}
