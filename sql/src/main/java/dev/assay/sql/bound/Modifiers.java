package dev.assay.sql.bound;

import dev.assay.sql.tree.Expr;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a call has beside its arguments.
 *
 * @param having HAVING MAX as a descending key, or HAVING MIN as an ascending one
 * @param groupBy the keys of an aggregate of aggregates
 * @param filter the rows that an aggregate sees; only rewrites make one
 */
public record Modifiers(
    boolean safe,
    boolean distinct,
    Expr.Nulls nulls,
    @Nullable SortKey having,
    List<Term> groupBy,
    @Nullable Term filter,
    List<SortKey> orderBy,
    @Nullable Long limit,
    @Nullable Over over) {
  public static final Modifiers NONE =
      new Modifiers(false, false, Expr.Nulls.UNSAID, null, List.of(), null, List.of(), null, null);

  /** A window. {@code frame} is in canonical words, or empty. */
  public record Over(List<Term> partitionBy, List<SortKey> orderBy, String frame) {}

  public Modifiers safely() {
    return new Modifiers(true, distinct, nulls, having, groupBy, filter, orderBy, limit, over);
  }

  /** With a filter in place of HAVING and GROUP BY. */
  public Modifiers filtered(Term condition) {
    return new Modifiers(safe, distinct, nulls, null, List.of(), condition, orderBy, limit, over);
  }

  public Modifiers within(Over window) {
    return new Modifiers(safe, distinct, nulls, having, groupBy, filter, orderBy, limit, window);
  }

  Modifiers map(UnaryOperator<Term> change) {
    if (equals(NONE)) {
      return this;
    }
    return new Modifiers(
        safe,
        distinct,
        nulls,
        having == null ? null : having.map(change),
        Terms.map(groupBy, change),
        filter == null ? null : change.apply(filter),
        SortKey.map(orderBy, change),
        limit,
        over == null
            ? null
            : new Over(
                Terms.map(over.partitionBy(), change),
                SortKey.map(over.orderBy(), change),
                over.frame()));
  }
}
