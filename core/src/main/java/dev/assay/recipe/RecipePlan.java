package dev.assay.recipe;

import dev.assay.destination.Destination;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.privacy.Privacy;
import dev.assay.recipe.plan.MeasureTrail;
import dev.assay.recipe.plan.PipelinePlan;
import dev.assay.recipe.plan.PlainQuery;
import dev.assay.recipe.plan.PlannedColumn;
import dev.assay.recipe.plan.PlannedColumns;
import dev.assay.recipe.plan.PlannedStep;
import dev.assay.recipe.plan.Planner;
import dev.assay.recipe.plan.SourceRows;
import dev.assay.recipe.step.Action;
import dev.assay.recipe.step.Pipeline;
import dev.assay.recipe.step.RowStage;
import dev.assay.recipe.step.Step;
import dev.assay.report.Mask;
import dev.assay.report.Quote;
import dev.assay.source.type.Keys;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.yaml.Measure;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** A recipe that has been type-checked whole, with the lineage of its columns. */
public record RecipePlan(Recipe recipe, PipelinePlan pipeline, Optional<MeasureTrail> measure) {
  /** Opens the sources. It reads their rows only where a step's columns depend on them. */
  public static RecipePlan of(Job job, Recipe recipe) {
    recipe.reads().forEach(source -> job.catalog().expect(source.location()));
    recipe.destination().ifPresent(target -> job.catalog().expect(target.name()));
    Set<String> named = Pipeline.namesIn(recipe.measure().map(Measure::amount).stream().toList());
    recipe.by().map(Schema::key).ifPresent(named::add);
    PipelinePlan pipeline = Planner.plan(job, recipe.pipeline(), named);
    return new RecipePlan(
        recipe, pipeline, recipe.measure().map(measure -> new MeasureTrail(measure, pipeline)));
  }

  /** The columns of the result. */
  public Schema schema() {
    return new Schema(pipeline.result().schema().columns());
  }

  /**
   * Shows a cell of the result only if its column is one of the source's, unchanged, and is
   * harmless under both its names.
   */
  Mask resultMask() {
    Privacy privacy = Privacy.of(pipeline.source().typed().source());
    Function<String, Optional<String>> original =
        name ->
            pipeline
                .result()
                .find(name)
                .filter(column -> column.sources().size() == 1 && !privacy.hides(name))
                .flatMap(PlannedColumn::original);
    return (quote, words) ->
        quote.kind() == Quote.Kind.CELL
                && quote.columns().size() == 1
                && original
                    .apply(quote.columns().get(0))
                    .filter(name -> privacy.clears(name, words))
                    .isPresent()
            ? words
            : Mask.HIDDEN;
  }

  /** The result as a plain query over the sources. */
  public Query query() {
    return new PlainQuery(pipeline, SourceRows::stage).result();
  }

  /** The steps as CTEs over sources that are read so, raising where a run would stop. */
  public PlainQuery steps(Function<SourceRows, RowStage> start) {
    PlainQuery query = new PlainQuery(pipeline, start);
    recipe.rejects().ifPresent(unused -> query.stops().tolerate(recipe.mostRejected()));
    return query;
  }

  /** Whether the order of the rows could bear on which rows, or which values, there are. */
  public boolean usesOrder() {
    return pipeline
        .allSteps()
        .anyMatch(step -> step.step().action().orderUse() != Action.OrderUse.NONE);
  }

  /** Finds the mistakes in what a run reports: a measure or a breakdown that no step can give. */
  public void requireReportable() {
    Schema source = pipeline.start().schema();
    if (stages().noneMatch(steps -> measureAfter(steps).isPresent())) {
      recipe.measure().ifPresent(written -> written.typeIn(source));
    }
    recipe
        .by()
        .filter(name -> stages().noneMatch(steps -> pipeline.after(steps).find(name).isPresent()))
        .ifPresent(name -> source.require(name, null));
  }

  /** Finds the mistakes that show in how the result meets a destination. */
  public void requireFitFor(Destination destination) {
    destination.validate(schema());
    PlannedColumns result = pipeline.result();
    Keys.requireApart(
        result.key(pipeline.source(), destination.key().stream().map(Expr.Name::name).toList()));
    Optional<Step> ordered = firstRelyingOnOrder();
    if (destination.mode() == Destination.Mode.VIEW && ordered.isPresent()) {
      throw new AssayException(
          ordered.get().place(),
          "A view has no file order, and could keep another row than this run does. Give the dedupe an order_by.");
    }
  }

  /** The first step whose result depends on the order of the file alone. */
  public Optional<Step> firstRelyingOnOrder() {
    return pipeline
        .allSteps()
        .map(PlannedStep::step)
        .filter(step -> step.action().orderUse() == Action.OrderUse.DECISIVE)
        .findFirst();
  }

  /** The columns of sources whose cells a step or the measure needs as written. */
  public Set<Read> asText() {
    Set<Read> reads = new HashSet<>();
    pipeline.allSteps().forEach(step -> reads.addAll(step.asText()));
    for (int steps = 0; steps <= pipeline.steps().size(); steps++) {
      PlannedColumns columns = pipeline.after(steps);
      measureAfter(steps).stream()
          .flatMap(now -> Sql.analyse(now.amount(), columns.schema()).asText().stream())
          .forEach(name -> reads.addAll(columns.find(name).orElseThrow().sources()));
    }
    return reads;
  }

  /** The measure after so many steps, if it can be worked out there. */
  public Optional<Measure> measureAfter(int steps) {
    return measure
        .flatMap(trail -> trail.after(steps))
        .filter(now -> now.fits(pipeline.after(steps).schema()));
  }

  private IntStream stages() {
    return IntStream.rangeClosed(0, pipeline.steps().size());
  }

  /**
   * Whether a second run on the same inputs has nothing new to write. An append knows its rows
   * again in spite of a load time or a new id.
   */
  public boolean isSteadyFor(Destination destination) {
    return (destination.appendsOnce() ? pipeline().rowVolatility() : pipeline().volatility())
        .isStable();
  }
}
