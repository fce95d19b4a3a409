package dev.assay.recipe.execute;

import dev.assay.destination.EngineText;
import dev.assay.recipe.plan.MeasureTrail;
import dev.assay.recipe.plan.PlannedStep;
import dev.assay.recipe.step.Pipeline;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Marks what each row adds to the measure, and the group that it is counted in. */
final class StepTotals {
  private final MarkedRows rows;
  private final Optional<MeasureTrail> measure;
  private Optional<String> group;
  private Optional<Symbol> amount = Optional.empty();

  StepTotals(MarkedRows rows, Optional<MeasureTrail> measure, Optional<String> group) {
    this.rows = rows;
    this.measure = measure;
    this.group = group;
  }

  Optional<Symbol> amount() {
    return amount;
  }

  /** A row keeps its amount until a step changes it, even if its columns are dropped. */
  void follow(PlannedStep step) {
    group =
        group.map(
            name ->
                step.before().find(name).isPresent() ? step.successor(name).orElse(name) : name);
    Set<String> read =
        measure
            .flatMap(trail -> trail.after(step.number()))
            .map(now -> Pipeline.namesIn(List.of(now.amount())))
            .orElse(Set.of());
    if (!step.keepsRows() || step.writes().stream().map(Schema::key).anyMatch(read::contains)) {
      amount = Optional.empty();
    }
  }

  /** Adds the marks that are missing to a select list over the rows after so many steps. */
  void mark(int steps, Schema columns, UnaryOperator<Expr> ifAlive, List<Expr> items) {
    if (amount.isEmpty()) {
      amount =
          measure
              .flatMap(trail -> trail.after(steps))
              .filter(now -> now.fits(columns))
              .map(now -> rows.mark(ifAlive.apply(now.amount()), items));
    }
    if (!rows.has(UncountedStep.GROUP)) {
      group
          .flatMap(columns::find)
          .map(column -> EngineText.of(Sql.column(column.name()), column.type()))
          .ifPresent(
              text ->
                  items.add(Sql.as(Sql.expr("IFNULL({0}, 'NULL')", text), UncountedStep.GROUP)));
    }
  }
}
