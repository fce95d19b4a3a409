package dev.assay.recipe.plan;

import dev.assay.recipe.step.Pipeline;
import dev.assay.recipe.step.StepInput;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.function.Volatility;
import dev.assay.sql.tree.From;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A pipeline that has been type-checked, with the lineage of its columns. */
public record PipelinePlan(
    Pipeline pipeline, SourceRows source, PlannedColumns start, List<PlannedStep> steps) {
  /** The columns after so many steps. */
  public PlannedColumns after(int count) {
    return count == 0 ? start : steps.get(count - 1).after();
  }

  public PlannedColumns result() {
    return after(steps.size());
  }

  /** One of its steps' input, as real rows. {@code results} gives those of a side table. */
  public StepInput input(
      PlannedStep step,
      From from,
      boolean numbered,
      boolean accounting,
      Function<PipelinePlan, StepInput> results) {
    List<PlannedStep> later = steps.subList(step.number(), steps.size());
    return new StepInput(
        from,
        step.before().schema(),
        numbered,
        accounting,
        new StepContext(source, step.before(), step.others(), later, results));
  }

  /** This plan, and then those of its side tables at any depth. */
  public Stream<PipelinePlan> withOthers() {
    return Stream.concat(
        Stream.of(this),
        steps.stream().flatMap(step -> step.others().stream()).flatMap(PipelinePlan::withOthers));
  }

  /** Its steps, and those of its side tables. */
  public Stream<PlannedStep> allSteps() {
    return withOthers().flatMap(plan -> plan.steps.stream());
  }

  /** The columns of sources that decide which rows there are. */
  public Set<Read> rowSources() {
    return allSteps()
        .flatMap(step -> step.rows().sources().stream())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Whether the clock or chance has a part in its result. */
  public Volatility volatility() {
    return result().stream()
        .map(PlannedColumn::volatility)
        .reduce(rowVolatility(), Volatility::and);
  }

  /** That of which rows there are, whatever their cells hold. */
  public Volatility rowVolatility() {
    return allSteps()
        .map(step -> step.rows().volatility())
        .reduce(Volatility.STABLE, Volatility::and);
  }
}
