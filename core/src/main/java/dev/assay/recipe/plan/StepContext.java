package dev.assay.recipe.plan;

import static java.util.Objects.requireNonNull;

import dev.assay.recipe.step.Pipeline;
import dev.assay.recipe.step.StepInput;
import dev.assay.spelling.Spelling;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.type.Type;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** What a step learns of its source and its side tables, whichever rows it is planned over. */
class StepContext implements StepInput.Context {
  private final SourceRows source;
  private final PlannedColumns before;
  private final List<PlannedStep> later;
  private final IdentityHashMap<Pipeline, PipelinePlan> plans = new IdentityHashMap<>();
  private final Function<PipelinePlan, StepInput> results;

  StepContext(
      SourceRows source,
      PlannedColumns before,
      List<PipelinePlan> others,
      List<PlannedStep> later,
      Function<PipelinePlan, StepInput> results) {
    this.source = source;
    this.before = before;
    this.later = later;
    this.results = results;
    others.forEach(other -> plans.put(other.pipeline(), other));
  }

  @Override
  public StepInput read(Pipeline other) {
    return results.apply(planOf(other));
  }

  @Override
  public Optional<Spelling> spelling(String column, Type type) {
    return before
        .find(column)
        .flatMap(PlannedColumn::original)
        .flatMap(name -> source.typed().localSpelling(name, type));
  }

  @Override
  public boolean isLaterReadAsWritten(String column) {
    Set<Read> sources = before.find(column).orElseThrow().sources();
    return later.stream().anyMatch(step -> !Collections.disjoint(step.asText(), sources));
  }

  PipelinePlan planOf(Pipeline other) {
    return requireNonNull(plans.get(other));
  }
}
