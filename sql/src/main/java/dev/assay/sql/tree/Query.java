package dev.assay.sql.tree;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A query. */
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

  /** What a row of a SELECT is: columns, or with AS STRUCT or AS VALUE, one value. */
  enum Shape {
    COLUMNS,
    STRUCT,
    VALUE
  }

  /** One SELECT. {@code groupAll} is GROUP BY ALL. */
  record Select(
      boolean distinct,
      Shape shape,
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
          false,
          Shape.COLUMNS,
          items,
          from,
          where,
          groupBy,
          false,
          null,
          null,
          Map.of(),
          Spot.NONE);
    }

    public Select qualified(@Nullable Expr condition) {
      return new Select(
          distinct, shape, items, from, where, groupBy, groupAll, having, condition, windows, spot);
    }
  }

  /** Queries joined by one operator, such as {@code UNION ALL}. */
  record SetOperation(String operator, List<Query> inputs, @Nullable ByName byName, Spot spot)
      implements Query {
    public SetOperation(String operator, List<Query> inputs, Spot spot) {
      this(operator, inputs, null, spot);
    }
  }

  /**
   * A set operation's matching of columns by name. {@code on}, unless empty, lists the result's.
   */
  record ByName(Mode mode, List<String> on) {
    /** Which columns the result has, where the inputs differ. */
    public enum Mode {
      STRICT,
      INNER,
      LEFT,
      FULL
    }
  }

  /** Pipe syntax. */
  record Pipe(From start, List<Stage> stages) implements Query {}

  /** A pipe operator, as the query over {@link From.Previous} that does the same. */
  record Stage(Operator operator, Query query) {}

  /** The pipe operators. {@code TABLE} is any that FROM has too, such as JOIN and PIVOT. */
  enum Operator {
    SELECT,
    EXTEND,
    SET,
    DROP,
    RENAME,
    AS,
    WHERE,
    AGGREGATE,
    DISTINCT,
    ORDER,
    LIMIT,
    TABLE,
    COMBINE,
    WITH
  }

  record Ordered(Query input, List<Expr.Sorted> orderBy, @Nullable Long limit, long offset)
      implements Query {}

  record With(boolean recursive, List<Cte> tables, Query body) implements Query {}

  /** A named query, and a comment that is printed above it unless empty. */
  record Cte(String name, Query query, String comment, Spot spot) {
    public Cte(String name, Query query, String comment) {
      this(name, query, comment, Spot.NONE);
    }
  }
}
