package dev.assay.sql.dialect.duckdb;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.Rewriter;
import dev.assay.sql.bound.Slot;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import dev.assay.sql.tree.Spot;
import dev.assay.sql.tree.SqlException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Ends a recursion where BigQuery does. DuckDB would go on until the memory is full, so each row
 * counts its round in the filler column.
 */
final class RecursionLimit extends Rewriter {
  private static final long MOST_ROUNDS = 500;

  @Override
  public Plan plan(Plan given) {
    Plan plan = super.plan(given);
    return plan instanceof Plan.Defining with
        ? new Plan.Defining(
            with.definitions().stream().map(RecursionLimit::limited).toList(), with.body())
        : plan;
  }

  private static Plan.Definition limited(Plan.Definition definition) {
    // UNION DISTINCT ends by itself on a cycle, which the count would prevent.
    if (!definition.recursive()
        || !(definition.plan() instanceof Plan.Combine union)
        || !union.keepsEveryRow()) {
      return definition;
    }
    Input.Inline base = Input.Inline.of(union.inputs().get(0));
    Plan first =
        counted(
            Plan.Block.of(
                union.schema(),
                union.slots().stream()
                    .map(slot -> new Plan.Output(slot, base.range().column(slot.position())))
                    .toList(),
                base),
            Terms.literal(0));
    Plan.Block step = counting(union.inputs().get(1), definition.name());
    if (step == null) {
      throw new SqlException(
          Spot.NONE,
          definition.name().name()
              + " must read itself in the FROM of its last query, with no GROUP BY or set operation around it.");
    }
    Term round = step.values().get(step.outputs().size() - 1);
    Term tooFar =
        Terms.call(
            "ERROR",
            Terms.literal(
                "The recursion of "
                    + definition.name().name()
                    + " has not ended after "
                    + MOST_ROUNDS
                    + " rounds, which is BigQuery's limit too. Give it a WHERE that ends it."));
    Term endless =
        Terms.call(
            "IF",
            Terms.call("$<", round, Terms.literal(MOST_ROUNDS)),
            Terms.call("$+", round, Terms.literal(1)),
            tooFar);
    return definition.with(
        new Plan.Combine(union.schema(), union.operator(), List.of(first, counted(step, endless))),
        definition.uses());
  }

  /** The query, passing on the round of the rows that it reads; null if it reads none of them. */
  private static Plan.@Nullable Block counting(Plan plan, Range recursion) {
    if (!(plan instanceof Plan.Block block) || block.grouping() != null || block.from() == null) {
      return null;
    }
    List<Range> found = new ArrayList<>();
    Input from = counting(requireNonNull(block.from()), recursion, found);
    return found.isEmpty()
        ? null
        : counted(
            block.reading(from, block.where()), new Term.Ref(found.get(0), Slot.FILLER, Spot.NONE));
  }

  private static Input counting(Input input, Range recursion, List<Range> found) {
    if (input instanceof Input.Joined join) {
      return new Input.Joined(
          join.kind(),
          counting(join.left(), recursion, found),
          counting(join.right(), recursion, found),
          join.on());
    }
    if (input instanceof Input.Defined defined && defined.definition().equals(recursion)) {
      found.add(defined.range());
    } else if (input instanceof Input.Inline inline) {
      Plan.Block below = counting(inline.plan(), recursion);
      if (below != null) {
        found.add(inline.range());
        return new Input.Inline(inline.range(), below, inline.view(), inline.used());
      }
    }
    return input;
  }

  private static Plan.Block counted(Plan.Block block, Term round) {
    return block.giving(
        block.schema(),
        Stream.concat(
                block.outputs().stream().filter(output -> !output.slot().equals(Slot.FILLER)),
                Stream.of(new Plan.Output(Slot.FILLER, round)))
            .toList());
  }
}
