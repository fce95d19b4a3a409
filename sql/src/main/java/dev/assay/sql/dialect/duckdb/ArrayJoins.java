package dev.assay.sql.dialect.duckdb;

import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import dev.assay.sql.bound.Rewriter;
import dev.assay.sql.bound.Slot;
import dev.assay.sql.bound.Term;
import dev.assay.sql.bound.Terms;
import java.util.List;

/** Moves the ON of a join with an array into a query of its elements, if it holds a subquery. */
final class ArrayJoins extends Rewriter {
  @Override
  protected Input input(Input given) {
    Input input = super.input(given);
    if (!(input instanceof Input.Joined join)
        || !(join.right() instanceof Input.Elements array)
        || !(join.kind().equals("LEFT") || join.kind().equals("INNER"))) {
      return input;
    }
    Term on = join.on();
    // DuckDB allows no subquery in the condition of a lateral join.
    return on == null || !Terms.any(on, Term.Nested.class::isInstance)
        ? input
        : new Input.Joined(join.kind(), join.left(), matching(array, on), null);
  }

  private static Input matching(Input.Elements array, Term condition) {
    Range inner = new Range(array.range().schema(), array.range().name());
    List<Slot> slots = Slot.first(array.usesOffset() ? 2 : 1);
    Input elements = new Input.Elements(inner, array.array(), false, array.usesOffset());
    Plan.Block all =
        Plan.Block.of(
            inner.schema(),
            slots.stream()
                .map(slot -> new Plan.Output(slot, inner.column(slot.position())))
                .toList(),
            elements);
    Term moved = new Moved(array.range(), inner).term(condition);
    return new Input.Inline(array.range(), all.reading(elements, moved), null, slots);
  }

  /** Reads one table's columns from another. */
  private static final class Moved extends Rewriter {
    private final Range from;
    private final Range to;

    Moved(Range from, Range to) {
      this.from = from;
      this.to = to;
    }

    @Override
    protected Term term(Term term) {
      return term instanceof Term.Ref column && column.range().equals(from)
          ? new Term.Ref(to, column.slot(), column.spot())
          : super.term(term);
    }
  }
}
