package dev.assay.recipe.plan;

import dev.assay.engine.Rows;
import dev.assay.job.Job;
import dev.assay.recipe.step.Pipeline;
import dev.assay.recipe.step.RowStage;
import dev.assay.recipe.step.Stage;
import dev.assay.recipe.step.Step;
import dev.assay.recipe.step.StepInput;
import dev.assay.source.Source;
import dev.assay.source.type.Keys;
import dev.assay.sql.Dialect;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.QueryAnalysis;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.yaml.Placing;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Type-checks a pipeline. Each step is bound by itself, against a stand-in for its input, so that a
 * step costs the same however many come before it.
 */
public final class Planner {
  private static final String INPUT = Symbol.of("input").name();

  private final Job job;
  private final Pipeline pipeline;
  private final SourceRows source;
  private final PlannedColumns start;
  private final List<PlannedStep> steps = new ArrayList<>();

  private Planner(Job job, Pipeline pipeline, Set<String> alsoNamed) {
    this.job = job;
    this.pipeline = pipeline;

    Set<String> named = Pipeline.namesIn(pipeline.expressions());
    named.addAll(alsoNamed);
    source =
        SourceRows.of(
            job,
            pipeline.source(),
            pipeline.namesThatMatter().map(names -> union(names, alsoNamed)),
            named.contains(Schema.key(Source.FILE_NAME)));
    start = startOf(source);
  }

  /** {@code alsoNamed} are the columns, in lower case, that are read beside the steps. */
  public static PipelinePlan plan(Job job, Pipeline pipeline, Set<String> alsoNamed) {
    Planner planner = Placing.at(pipeline.place(), () -> new Planner(job, pipeline, alsoNamed));
    for (Step step : pipeline.steps()) {
      planner.steps.add(Placing.at(step.place(), () -> planner.plan(step)));
    }
    return planner.soFar();
  }

  private static Set<String> union(Set<String> some, Set<String> others) {
    return Stream.concat(some.stream(), others.stream()).collect(Collectors.toSet());
  }

  /** A source that is a view may itself read the clock. */
  private static PlannedColumns startOf(SourceRows source) {
    RowStage reading = source.stage();
    QueryAnalysis analysis = Sql.analyse(reading.select(reading.items(), null));
    List<PlannedColumn> columns = new ArrayList<>();
    for (Column column : analysis.schema().all()) {
      if (!column.isInternal()) {
        boolean hidden = source.withFileName() && column.name().equals(Source.FILE_NAME);
        columns.add(
            PlannedColumn.ofSource(
                source.spec(),
                hidden ? column.asHidden() : column,
                analysis.columns().get(columns.size()).volatility()));
      }
    }
    return new PlannedColumns(columns);
  }

  private PipelinePlan soFar() {
    return new PipelinePlan(pipeline, source, start, List.copyOf(steps));
  }

  private PlannedStep plan(Step written) {
    PlannedColumns before = steps.isEmpty() ? start : steps.get(steps.size() - 1).after();
    Set<String> handedOn = source.withFileName() ? Set.of(Schema.key(Source.FILE_NAME)) : Set.of();
    List<PipelinePlan> others =
        written.action().others().stream().map(other -> plan(job, other, handedOn)).toList();
    StepTracer tracer = new StepTracer(INPUT, before);
    StepInput.Context context = new Checking(before, others, tracer);
    StepInput input = standIn(INPUT, before.schema(), context);
    Step step = written.with(written.action().informedBy(input));
    Stage stage = step.action().plan(input);
    QueryAnalysis analysis = Sql.analyse(stage.query(input));
    return new PlannedStep(
        steps.size() + 1,
        step,
        stage,
        before,
        tracer.columns(analysis, stage),
        others,
        tracer.dependence(analysis.rows()),
        tracer.sources(analysis.asText()));
  }

  /** A table of no rows, in which, as in a CTE, no column is hidden. */
  private static StepInput standIn(String name, Schema schema, StepInput.Context context) {
    List<Column> columns = new ArrayList<>();
    schema
        .all()
        .forEach(each -> columns.add(new Column(each.name(), each.type(), false, each.typing())));
    columns.add(new Column(Symbol.ROW.name(), Type.INT64));
    Table table = Table.stored(name, new Schema(columns), "stand_in", Dialect.BIGQUERY);
    return new StepInput(new From.Bound(table, null), schema, true, false, context);
  }

  /** The context of a step's first planning, which alone looks at the data. */
  private final class Checking extends StepContext {
    private final PlannedColumns before;

    Checking(PlannedColumns before, List<PipelinePlan> others, StepTracer tracer) {
      super(
          source,
          before,
          others,
          List.of(),
          other ->
              standIn(tracer.add(other.result()), other.result().schema(), StepInput.Context.NONE));
      this.before = before;
    }

    @Override
    public void requireKeysApart(List<String> columns) {
      Keys.requireApart(before.key(source, columns));
    }

    @Override
    public void requireKeysApart(List<String> columns, Pipeline other, List<String> theirs) {
      PipelinePlan right = planOf(other);
      Keys.requireApart(before.key(source, columns), right.result().key(right.source(), theirs));
    }

    @Override
    public Rows ask(Function<From, Query> query) {
      PlainQuery plain = new PlainQuery(soFar(), SourceRows::stage);
      return job.engine().query(plain.around(query.apply(plain.last().from())));
    }
  }
}
