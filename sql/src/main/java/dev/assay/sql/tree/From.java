package dev.assay.sql.tree;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What follows FROM. */
public sealed interface From {
  /** This table under an alias. */
  default From as(String alias) {
    if (this instanceof Named named) {
      return new Named(named.name(), alias, named.catalog(), named.spot());
    }
    if (this instanceof Derived derived) {
      return new Derived(derived.query(), alias);
    }
    return this instanceof Bound bound
        ? new Bound(bound.table(), alias)
        : new Derived(Query.Select.of(List.of(Expr.Star.ALL), this, null, List.of()), alias);
  }

  /** A CTE in scope, or else a table of the catalog. */
  record Named(String name, @Nullable String alias, Catalog catalog, Spot spot) implements From {}

  /** The table that an argument of a table function stands for, if it is one. */
  static Optional<From> ofArgument(Expr argument) {
    if (argument instanceof Expr.Subquery inner && inner.use() == Expr.Use.SCALAR) {
      return Optional.of(new Derived(inner.query(), null));
    }
    return argument instanceof Expr.TableArgument named
        ? Optional.of(named.table())
        : Optional.empty();
  }

  /** A call of a table function. */
  record Invoked(
      String name, List<Expr> arguments, @Nullable String alias, Catalog catalog, Spot spot)
      implements From {}

  /** The rows that reach a pipe operator. */
  record Previous() implements From {}

  record Bound(Table table, @Nullable String alias) implements From {}

  record Derived(Query query, @Nullable String alias) implements From {}

  record Unnest(Expr array, @Nullable String alias, @Nullable String offset, Spot spot)
      implements From {}

  /** {@code kind} is INNER, LEFT, RIGHT, FULL or CROSS. */
  record Join(String kind, From left, From right, @Nullable Expr on, List<String> using, Spot spot)
      implements From {}

  record Sampled(From input, double percent, Spot spot) implements From {}

  record Pivot(
      From input,
      List<Expr> aggregates,
      Expr key,
      List<Expr> values,
      @Nullable String alias,
      Spot spot)
      implements From {}

  record Unpivot(
      From input,
      boolean includeNulls,
      List<String> values,
      String label,
      List<Group> groups,
      @Nullable String alias,
      Spot spot)
      implements From {}

  /** MATCH_RECOGNIZE. Each of {@code symbols} names a condition. */
  record Matched(
      From input,
      List<Expr> partitionBy,
      List<Expr.Sorted> orderBy,
      List<Expr.Alias> measures,
      Search search,
      List<Expr.Alias> symbols,
      @Nullable String alias,
      Spot spot)
      implements From {}

  /** What MATCH_RECOGNIZE looks for, and which of its matches count. */
  record Search(RowPattern pattern, boolean overlapping, boolean longest) {}

  /** The columns that become one row of an UNPIVOT. */
  record Group(List<String> columns, Expr label) {}
}
