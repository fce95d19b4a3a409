package dev.assay.recipe.plan;

import dev.assay.recipe.step.Pipeline;
import dev.assay.recipe.step.Stage;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Trees;
import dev.assay.yaml.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Follows a measure through the steps: across new names, and into the sums that aggregate it. */
public final class MeasureTrail {
  private final List<Optional<Measure>> stages = new ArrayList<>();

  public MeasureTrail(Measure measure, PipelinePlan plan) {
    stages.add(Optional.of(measure));
    for (PlannedStep step : plan.steps()) {
      stages.add(stages.get(stages.size() - 1).flatMap(last -> across(last, step)));
    }
  }

  /**
   * The measure in terms of the columns after so many steps, which may lack them, or not yet have
   * their types. It is empty once a step has made it meaningless.
   */
  public Optional<Measure> after(int steps) {
    return stages.get(steps);
  }

  private static Optional<Measure> across(Measure measure, PlannedStep step) {
    for (Expr.Alias total : totals(step)) {
      Expr added = ((Expr.Call) total.value()).arguments().get(0);
      Expr column = Sql.column(total.name());
      if (bare(added).equals(bare(measure.amount()))) {
        return Optional.of(new Measure(measure.name(), column, Optional.empty(), measure.place()));
      }
      if (isMultipleOf(bare(measure.sum()), bare(added))) {
        Expr sum =
            Trees.rewrite(measure.sum(), node -> bare(node).equals(bare(added)) ? column : node);
        return Optional.of(
            new Measure(
                measure.name(),
                sum,
                measure.where().map(where -> renamed(where, step)),
                measure.place()));
      }
    }
    List<PlannedColumn> read =
        Pipeline.namesIn(List.of(measure.sum())).stream()
            .flatMap(name -> step.successor(name).flatMap(step.after()::find).stream())
            .toList();
    // The sum of quantities times the sum of prices is nobody's revenue.
    if (read.size() > 1 && read.stream().anyMatch(PlannedColumn::aggregated)) {
      return Optional.empty();
    }
    return Optional.of(
        new Measure(
            measure.name(),
            renamed(measure.sum(), step),
            measure.where().map(where -> renamed(where, step)),
            measure.place()));
  }

  /** The columns of a step's result that are plain sums. */
  private static List<Expr.Alias> totals(PlannedStep step) {
    if (!(step.stage() instanceof Stage.Rebuilt rebuilt)) {
      return List.of();
    }
    return Trees.find(rebuilt.query(), Expr.Alias.class).stream()
        .filter(
            item ->
                item.value() instanceof Expr.Call call
                    && call.name().equalsIgnoreCase("SUM")
                    && call.clauses().equals(Expr.Clauses.NONE)
                    && step.after().find(item.name()).filter(PlannedColumn::aggregated).isPresent())
        .toList();
  }

  private static boolean isMultipleOf(Expr whole, Expr part) {
    if (whole.equals(part)) {
      return true;
    }
    if (!(whole instanceof Expr.Call call) || call.arguments().size() != 2) {
      return false;
    }
    Expr left = call.arguments().get(0);
    Expr right = call.arguments().get(1);
    boolean times = call.name().equals("$*");
    return ((times || call.name().equals("$/"))
            && right instanceof Expr.Literal
            && isMultipleOf(left, part))
        || (times && left instanceof Expr.Literal && isMultipleOf(right, part));
  }

  /** Without casts, tables' names and capitals, none of which changes what is added up. */
  private static Expr bare(Expr expr) {
    return Trees.rewrite(
        expr,
        node -> {
          if (node instanceof Expr.Cast cast) {
            return cast.value();
          }
          if (node instanceof Expr.Field field && field.of().equals(Sql.column("input"))) {
            return Sql.column(Schema.key(field.name()));
          }
          return node instanceof Expr.Name name ? Sql.column(Schema.key(name.name())) : node;
        });
  }

  private static Expr renamed(Expr expr, PlannedStep step) {
    return Trees.rewrite(
        expr,
        node ->
            node instanceof Expr.Name name && step.before().find(name.name()).isPresent()
                ? new Expr.Name(step.successor(name.name()).orElse(name.name()), name.spot())
                : node);
  }
}
