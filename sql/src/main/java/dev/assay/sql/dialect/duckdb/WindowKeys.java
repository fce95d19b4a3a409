package dev.assay.sql.dialect.duckdb;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.bound.Modifiers;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Rewriter;
import dev.assay.sql.bound.SortKey;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.rewrite.QueryBelow;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Computes a window's keys in a query below it. DuckDB counts an expression that can raise an error
 * as volatile, and refuses those as keys.
 */
final class WindowKeys extends Rewriter {
  @Override
  protected Plan.Block block(Plan.Block given) {
    Plan.Block block = super.block(given);
    return block.results().stream()
            .anyMatch(result -> Terms.any(result, WindowKeys::hasComputedKey))
        ? new Below(block).split()
        : block;
  }

  private static boolean hasComputedKey(Term term) {
    return keys(term).stream()
        .anyMatch(key -> !(key instanceof Term.Ref) && !key.operand().isKnown());
  }

  private static List<Term> keys(Term term) {
    Modifiers.Over over = term instanceof Term.Apply call ? call.modifiers().over() : null;
    return over == null
        ? List.of()
        : Stream.concat(over.partitionBy().stream(), over.orderBy().stream().map(SortKey::value))
            .toList();
  }

  private static final class Below extends QueryBelow {
    private final Plan.Block block;
    private final Set<Term> groupKeys;

    Below(Plan.Block block) {
      super(block);
      this.block = block;
      groupKeys = block.grouping() == null ? Set.of() : requireNonNull(block.grouping()).terms();
    }

    Plan.Block split() {
      return split(
          new Plan.Block(
              block.schema(),
              List.of(),
              false,
              block.from(),
              block.where(),
              block.grouping(),
              null,
              Plan.Order.NONE),
          new Plan.Block(
              block.schema(),
              block.outputs(),
              block.distinct(),
              null,
              null,
              null,
              block.qualify(),
              block.order()));
    }

    @Override
    protected @Nullable Term replace(Term term) {
      if (groupKeys.contains(term) || (term instanceof Term.Apply call && call.aggregates())) {
        return lift(term);
      }
      if (!hasComputedKey(term)) {
        return null;
      }
      List<Term> keys = keys(term);
      return term.map(part -> keys.contains(part) ? lift(part) : term(part));
    }
  }
}
