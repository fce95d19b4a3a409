package dev.assay.sql.bind;

import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Term;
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
      block = Plan.Block.of(body.schema(), Columns.of(input.range()).outputs(), input);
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
