package dev.assay.sql.bind;

import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.bound.Input;
import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A bound FROM clause, and the names that it offers. */
record Clause(@Nullable Input input, Scope scope) {
  static final Clause NONE = new Clause(null, Scope.EMPTY);

  static Clause of(Relation relation, @Nullable String alias) {
    Range range = new Range(relation.plan().schema(), requireNonNullElse(alias, ""));
    return new Clause(
        new Input.Inline(range, relation.plan(), null, List.of()), relation.scope(range, alias));
  }

  Plan.Block select(Columns columns) {
    return new Plan.Block(
        columns.schema(), columns.outputs(), false, input, null, null, null, Plan.Order.NONE);
  }
}
