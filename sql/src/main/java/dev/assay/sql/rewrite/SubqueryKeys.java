package dev.assay.sql.rewrite;

import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Rewriter;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Computes in a query below each grouping key that holds a subquery, as a user's function often
 * does. Engines do not see that such a key and the same expression in the select list are one. This
 * pass goes first, since a subquery equals only its own copies.
 */
public final class SubqueryKeys extends Rewriter {
  private final IdentityHashMap<Plan, Plan> copies = new IdentityHashMap<>();

  @Override
  public Plan plan(Plan plan) {
    Plan copy = copies.get(plan);
    if (copy == null) {
      copy = super.plan(plan);
      copies.put(plan, copy);
    }
    return copy;
  }

  @Override
  protected Plan.Block block(Plan.Block given) {
    Plan.Block block = super.block(given);
    Plan.Grouping grouping = block.grouping();
    Set<Term> keys = new HashSet<>(grouping == null ? Set.of() : grouping.terms());
    keys.removeIf(key -> !Terms.any(key, Term.Nested.class::isInstance));
    if (keys.isEmpty()) {
      return block;
    }
    return new QueryBelow(block) {
      @Override
      protected @Nullable Term replace(Term term) {
        return keys.contains(term) ? lift(term) : null;
      }
    }.split(block.rows(), block);
  }
}
