package dev.assay.sql.tree;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Walks and rewrites trees as they were written, subqueries included, leaves first. It opens no
 * table, and does not go into views.
 */
public final class Trees {
  private final UnaryOperator<Expr> onExpr;
  private final UnaryOperator<From> onTable;
  private Set<String> ctes = Set.of();

  private Trees(UnaryOperator<Expr> onExpr, UnaryOperator<From> onTable) {
    this.onExpr = onExpr;
    this.onTable = onTable;
  }

  public static Expr rewrite(Expr expr, UnaryOperator<Expr> change) {
    return new Trees(change, from -> from).expr(expr);
  }

  public static Query rewrite(Query query, UnaryOperator<Expr> change) {
    return new Trees(change, from -> from).query(query);
  }

  /** Replaces each table that is named or bound. A CTE is not one. */
  public static Query rewriteTables(Query query, UnaryOperator<From> change) {
    return new Trees(expr -> expr, change).query(query);
  }

  public static Expr rewriteTables(Expr expr, UnaryOperator<From> change) {
    return new Trees(each -> each, change).expr(expr);
  }

  /** The nodes of one sort, such as {@code Expr.Param.class}. */
  public static <T extends Expr> List<T> find(Expr expr, Class<T> sort) {
    List<T> found = new ArrayList<>();
    var unused = rewrite(expr, node -> noted(node, sort, found));
    return found;
  }

  public static <T extends Expr> List<T> find(Query query, Class<T> sort) {
    return find(new Expr.Subquery(Expr.Use.SCALAR, query, null, Spot.NONE), sort);
  }

  /** Whether an expression holds a subquery, itself or in a function that it calls. */
  public static boolean runsQuery(Expr expr) {
    return !find(expr, Expr.Subquery.class).isEmpty()
        || find(expr, Expr.Invoke.class).stream()
            .map(Expr.Invoke::routine)
            .anyMatch(routine -> routine instanceof Routine.OfValue own && runsQuery(own.body()));
  }

  /** The names after FROM and JOIN that are not CTEs. */
  public static List<From.Named> tablesNamed(Expr expr) {
    List<From.Named> found = new ArrayList<>();
    var unused = rewriteTables(expr, from -> noted(from, From.Named.class, found));
    return found;
  }

  public static List<From.Named> tablesNamed(Query query) {
    return tablesNamed(new Expr.Subquery(Expr.Use.SCALAR, query, null, Spot.NONE));
  }

  private static <N, T> N noted(N node, Class<T> sort, List<T> found) {
    if (sort.isInstance(node)) {
      found.add(sort.cast(node));
    }
    return node;
  }

  private Expr expr(Expr expr) {
    return onExpr.apply(withParts(expr));
  }

  private Expr withParts(Expr expr) {
    if (expr instanceof Expr.Field field) {
      return new Expr.Field(expr(field.of()), field.name(), field.spot());
    } else if (expr instanceof Expr.Call call) {
      return new Expr.Call(
          call.name(), exprs(call.arguments()), clauses(call.clauses()), call.spot());
    } else if (expr instanceof Expr.Invoke call) {
      return new Expr.Invoke(call.routine(), exprs(call.arguments()), call.spot());
    } else if (expr instanceof Expr.Cast cast) {
      return new Expr.Cast(expr(cast.value()), cast.type(), cast.safe(), cast.spot());
    } else if (expr instanceof Expr.ArrayOf array) {
      return new Expr.ArrayOf(exprs(array.elements()), array.type(), array.spot());
    } else if (expr instanceof Expr.StructOf struct) {
      return new Expr.StructOf(exprs(struct.fields()), struct.type(), struct.spot());
    } else if (expr instanceof Expr.Subquery inner) {
      return new Expr.Subquery(
          inner.use(), query(inner.query()), optional(inner.sought()), inner.spot());
    } else if (expr instanceof Expr.NamedArgument argument) {
      return new Expr.NamedArgument(argument.name(), expr(argument.value()));
    } else if (expr instanceof Expr.TableArgument argument) {
      return new Expr.TableArgument(from(argument.table()));
    } else if (expr instanceof Expr.Let let) {
      return new Expr.Let(
          let.variables().stream().map(this::alias).toList(), expr(let.body()), let.spot());
    } else if (expr instanceof Expr.Alias alias) {
      return alias(alias);
    } else if (expr instanceof Expr.Star star) {
      List<Expr.Alias> replaced = star.replace().stream().map(this::alias).toList();
      return new Expr.Star(
          optional(star.of()), star.except(), replaced, star.renamed(), star.spot());
    }
    return expr instanceof Expr.Sorted key ? key(key) : expr;
  }

  private Expr.Alias alias(Expr.Alias alias) {
    return new Expr.Alias(expr(alias.value()), alias.name());
  }

  private Expr.Sorted key(Expr.Sorted key) {
    return new Expr.Sorted(expr(key.value()), key.descending(), key.nullsFirst());
  }

  private List<Expr.Sorted> keys(List<Expr.Sorted> keys) {
    return keys.stream().map(this::key).toList();
  }

  private List<Expr> exprs(List<Expr> exprs) {
    return exprs.stream().map(this::expr).toList();
  }

  private @Nullable Expr optional(@Nullable Expr expr) {
    return expr == null ? null : expr(expr);
  }

  private Expr.Clauses clauses(Expr.Clauses own) {
    Expr.Window over = own.over();
    Expr.Sorted having = own.having();
    return new Expr.Clauses(
        own.safe(),
        own.distinct(),
        own.nulls(),
        having == null ? null : key(having),
        exprs(own.groupBy()),
        keys(own.orderBy()),
        own.limit(),
        over == null ? null : window(over));
  }

  private Expr.Window window(Expr.Window own) {
    return new Expr.Window(own.base(), exprs(own.partitionBy()), keys(own.orderBy()), own.frame());
  }

  private Query query(Query query) {
    if (query instanceof Query.Select select) {
      return select(select);
    } else if (query instanceof Query.SetOperation set) {
      return new Query.SetOperation(
          set.operator(),
          set.inputs().stream().map(this::query).toList(),
          set.byName(),
          set.spot());
    } else if (query instanceof Query.Ordered own) {
      return new Query.Ordered(query(own.input()), keys(own.orderBy()), own.limit(), own.offset());
    }
    Set<String> outer = ctes;
    ctes = new HashSet<>(outer);
    Query result = query instanceof Query.Pipe pipe ? pipe(pipe) : with((Query.With) query);
    ctes = outer;
    return result;
  }

  private Query pipe(Query.Pipe pipe) {
    From start = from(pipe.start());
    List<Query.Stage> stages = new ArrayList<>();
    for (Query.Stage stage : pipe.stages()) {
      // The tables of a WITH operator stay in sight for the rest of the pipe.
      stages.add(
          new Query.Stage(
              stage.operator(),
              stage.query() instanceof Query.With with ? with(with) : query(stage.query())));
    }
    return new Query.Pipe(start, stages);
  }

  private Query with(Query.With with) {
    if (with.recursive()) {
      with.tables().forEach(cte -> ctes.add(Schema.key(cte.name())));
    }
    List<Query.Cte> tables = new ArrayList<>();
    for (Query.Cte cte : with.tables()) {
      tables.add(new Query.Cte(cte.name(), query(cte.query()), cte.comment(), cte.spot()));
      ctes.add(Schema.key(cte.name()));
    }
    return new Query.With(with.recursive(), tables, query(with.body()));
  }

  private Query select(Query.Select own) {
    From from = own.from();
    Map<String, Expr.Window> windows = new LinkedHashMap<>();
    own.windows().forEach((name, window) -> windows.put(name, window(window)));
    return new Query.Select(
        own.distinct(),
        own.shape(),
        exprs(own.items()),
        from == null ? null : from(from),
        optional(own.where()),
        exprs(own.groupBy()),
        own.groupAll(),
        optional(own.having()),
        optional(own.qualify()),
        windows,
        own.spot());
  }

  private From from(From from) {
    if (from instanceof From.Derived derived) {
      return new From.Derived(query(derived.query()), derived.alias());
    } else if (from instanceof From.Unnest own) {
      return new From.Unnest(expr(own.array()), own.alias(), own.offset(), own.spot());
    } else if (from instanceof From.Join own) {
      return new From.Join(
          own.kind(),
          from(own.left()),
          from(own.right()),
          optional(own.on()),
          own.using(),
          own.spot());
    } else if (from instanceof From.Invoked own) {
      return new From.Invoked(
          own.name(), exprs(own.arguments()), own.alias(), own.catalog(), own.spot());
    } else if (from instanceof From.Sampled sampled) {
      return new From.Sampled(from(sampled.input()), sampled.percent(), sampled.spot());
    } else if (from instanceof From.Pivot own) {
      return new From.Pivot(
          from(own.input()),
          exprs(own.aggregates()),
          expr(own.key()),
          exprs(own.values()),
          own.alias(),
          own.spot());
    } else if (from instanceof From.Matched own) {
      return new From.Matched(
          from(own.input()),
          exprs(own.partitionBy()),
          keys(own.orderBy()),
          own.measures().stream().map(this::alias).toList(),
          own.search(),
          own.symbols().stream().map(this::alias).toList(),
          own.alias(),
          own.spot());
    } else if (from instanceof From.Unpivot own) {
      return new From.Unpivot(
          from(own.input()),
          own.includeNulls(),
          own.values(),
          own.label(),
          own.groups(),
          own.alias(),
          own.spot());
    }
    return from instanceof From.Previous
            || (from instanceof From.Named named && ctes.contains(Schema.key(named.name())))
        ? from
        : onTable.apply(from);
  }
}
