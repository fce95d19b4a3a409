package dev.assay.sql.bind;

import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Gives a bound query other columns, in its own select list where that keeps its rows. */
final class Projection {
  private final Plan plan;
  private final Plan.Block block;

  Projection(Plan plan) {
    this.plan = plan;
    Plan body = plan instanceof Plan.Defining with ? with.body() : plan;
    if (body instanceof Plan.Block own && !own.distinct()) {
      block = own;
    } else {
      Input.Inline input = Input.Inline.of(body);
      List<Term> values = new ArrayList<>(input.range().columns());
      for (int i = 0; body instanceof Plan.Block own && i < values.size(); i++) {
        // A literal keeps its freedom to coerce.
        values.set(
            i, own.values().get(i) instanceof Term.Constant literal ? literal : values.get(i));
      }
      block = Plan.Block.of(body.schema(), new Columns(body.schema(), values).outputs(), input);
    }
  }

  /** The present columns, as terms that the new ones may be made of. */
  List<Term> values() {
    return block.values();
  }

  Plan giving(List<String> names, List<Term> values) {
    if (values.equals(values()) && names.equals(plan.schema().names())) {
      return plan;
    }
    Columns columns =
        Columns.of(
            IntStream.range(0, names.size())
                .mapToObj(i -> new Columns.Binding(names.get(i), values.get(i)))
                .toList());
    Plan changed = block.giving(columns.schema(), columns.outputs());
    return plan instanceof Plan.Defining with
        ? new Plan.Defining(with.definitions(), changed)
        : changed;
  }
}
