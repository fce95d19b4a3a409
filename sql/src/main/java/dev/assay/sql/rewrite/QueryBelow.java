package dev.assay.sql.rewrite;

import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.Rewriter;
import dev.assay.sql.bound.Slot;
import dev.assay.sql.bound.Term;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rewrites one SELECT to read a new query below it, to which some of its expressions move. */
public abstract class QueryBelow extends Rewriter {
  private final Map<Term, Term> lifted = new LinkedHashMap<>();
  private final Set<Range> own;
  private int subqueries;

  protected QueryBelow(Plan.Block block) {
    own = block.ranges();
  }

  /** What stands for a term of the SELECT itself, or null to go on to its parts. */
  protected abstract @Nullable Term replace(Term term);

  /** {@code below} has the clauses that move down, and {@code above} those that stay. */
  protected final Plan.Block split(Plan.Block below, Plan.Block above) {
    // The first pass finds the columns of the query below, and the second refers to them.
    var unused = above.mapResults(this::term);
    List<Term> values = List.copyOf(lifted.keySet());
    Schema schema = new Schema(values.stream().map(value -> new Column("", value.type())).toList());
    Input.Inline input =
        Input.Inline.of(
            below.giving(
                schema,
                IntStream.range(0, values.size())
                    .mapToObj(i -> new Plan.Output(Slot.of(i), values.get(i)))
                    .toList()));
    for (int i = 0; i < values.size(); i++) {
      lifted.put(values.get(i), input.range().column(i));
    }
    return above.mapResults(this::term).reading(input, null);
  }

  /** The column in which the query below gives this value. */
  protected final Term lift(Term value) {
    return value.operand().isKnown() ? value : lifted.computeIfAbsent(value, key -> key);
  }

  @Override
  public final Plan plan(Plan plan) {
    subqueries++;
    Plan result = super.plan(plan);
    subqueries--;
    return result;
  }

  @Override
  protected final Term term(Term term) {
    if (term instanceof Term.Ref column) {
      return own.contains(column.range()) ? lift(column) : column;
    }
    Term other = subqueries > 0 ? null : replace(term);
    return other == null ? super.term(term) : other;
  }
}
