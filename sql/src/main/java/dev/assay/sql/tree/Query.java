package dev.assay.sql.tree;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query. Pipe syntax is parsed into these same nodes. */
public sealed interface Query {
  /** At most the first so many rows, in this query's order. */
  default Query limited(long most) {
    if (this instanceof With with) {
      return new With(with.recursive(), with.tables(), with.body().limited(most));
    }
    return this instanceof Ordered own
        ? new Ordered(
            own.input(),
            own.orderBy(),
            Math.min(most, requireNonNullElse(own.limit(), most)),
            own.offset())
        : new Ordered(this, List.of(), most, 0);
  }

  /** One SELECT. {@code groupAll} is GROUP BY ALL; {@code asStruct} is SELECT AS STRUCT. */
  record Select(
      boolean distinct,
      boolean asStruct,
      List<Expr> items,
      @Nullable From from,
      @Nullable Expr where,
      List<Expr> groupBy,
      boolean groupAll,
      @Nullable Expr having,
      @Nullable Expr qualify,
      Map<String, Expr.Window> windows,
      Spot spot)
      implements Query {
    public static Select of(
        List<Expr> items, @Nullable From from, @Nullable Expr where, List<Expr> groupBy) {
      return new Select(
          false, false, items, from, where, groupBy, false, null, null, Map.of(), Spot.NONE);
    }
  }

  /** Queries joined by one operator, such as {@code UNION ALL}. */
  record SetOperation(String operator, List<Query> inputs, Spot spot) implements Query {}

  record Ordered(Query input, List<Expr.Sorted> orderBy, @Nullable Long limit, long offset)
      implements Query {}

  record With(boolean recursive, List<Cte> tables, Query body) implements Query {}

  /** A named query, and a comment that is printed above it unless empty. */
  record Cte(String name, Query query, String comment) {}
}
