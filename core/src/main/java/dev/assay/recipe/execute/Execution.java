package dev.assay.recipe.execute;

import static java.util.stream.Collectors.joining;

import dev.assay.destination.Batch;
import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.error.Place;
import dev.assay.job.Job;
import dev.assay.recipe.RecipePlan;
import dev.assay.recipe.StepAccount;
import dev.assay.recipe.plan.PipelinePlan;
import dev.assay.recipe.plan.PlannedColumn;
import dev.assay.recipe.plan.PlannedColumns;
import dev.assay.recipe.plan.PlannedStep;
import dev.assay.recipe.step.StepInput;
import dev.assay.source.SetAside;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.From;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.yaml.Measure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One running of a recipe's steps, those of its side tables included. It publishes nothing. */
public final class Execution {
  /** A scan to store the rows, and those that count and write them. */
  private static final int PASSES = 4;

  /**
   * What the steps have made.
   *
   * @param accounts the source's, and then each step's
   * @param damaged the lines of any source that hold data which could not be read
   */
  public record Result(
      Batch batch,
      List<StepAccount> accounts,
      List<RejectedRows> rejected,
      List<SetAside> damaged) {}

  private final Job job;
  private final RecipePlan plan;
  private final Set<Read> neededAsText = new HashSet<>();
  private final List<RejectedRows> rejected = new ArrayList<>();

  private Execution(Job job, RecipePlan plan) {
    this.job = job;
    this.plan = plan;
  }

  /** {@code asWritten} are the result's columns, in lower case, that are wanted as text. */
  public static Result run(Job job, RecipePlan plan, Set<String> asWritten) {
    return new Execution(job, plan).run(asWritten);
  }

  private Result run(Set<String> asWritten) {
    PipelinePlan main = plan.pipeline();
    long rereading = main.allSteps().filter(step -> !step.keepsOrder()).count();
    job.costs().expectPasses(PASSES + 2 * (int) rereading);
    neededAsText.addAll(plan.asText());
    main.result().stream()
        .filter(column -> asWritten.contains(Schema.key(column.name())))
        .forEach(column -> neededAsText.addAll(column.sources()));
    PipelineRun run = new PipelineRun(this, main, plan.measure(), plan.recipe().by());
    List<StepAccount> accounts = run.run();
    List<SetAside> damaged =
        main.withOthers()
            .flatMap(each -> each.source().typed().source().reading().damaged().stream())
            .toList();
    long count = accounts.get(accounts.size() - 1).counts().rowsOut();
    return new Result(batch(run, count, asWritten), accounts, List.copyOf(rejected), damaged);
  }

  private Batch batch(PipelineRun run, long count, Set<String> asWritten) {
    List<Expr> items = new ArrayList<>();
    for (Column column : plan.schema().columns()) {
      boolean text =
          column.typing() == Column.Typing.INFERRED
              && asWritten.contains(Schema.key(column.name()));
      Expr value = Sql.column(column.name());
      items.add(Sql.as(text ? Sql.expr("ASSAY.WRITTEN({0})", value) : value, column.name()));
    }
    if (run.rows().has(Symbol.ROW)) {
      items.add(Symbol.ROW.column());
    }
    if (run.rows().has(Batch.SOURCE_ROW)) {
      items.add(Batch.SOURCE_ROW.column());
    }
    Expr byChance = run.byChance();
    if (!(byChance instanceof Expr.Literal)) {
      byChance = run.rows().mark(byChance, items).column();
    }
    return new Batch(
        Sql.view("the result", Sql.query("SELECT {0} FROM {1}", items, run.rows().table()))
            .hiding(Symbol::isInternal),
        count,
        run.isSorted() && engine().can(Capability.ROW_ORDER),
        plan.pipeline().result().varying(),
        byChance,
        sourceRow(plan.pipeline(), plan.pipeline().steps().size(), run.rows().table()));
  }

  /** The place, from 1, of the source's row that a row comes from after so many steps, or NULL. */
  Expr sourceRow(PipelinePlan pipeline, int steps, Table rows) {
    if (rows.schema().has(Batch.SOURCE_ROW)) {
      return Batch.SOURCE_ROW.column();
    }
    boolean known =
        isMain(pipeline)
            && rows.schema().has(Symbol.ROW)
            && pipeline.steps().subList(0, steps).stream().allMatch(PlannedStep::keepsRows);
    return known ? Sql.expr("$row + 1") : Sql.nullOf(Type.INT64);
  }

  StepInput sideTable(PipelinePlan other) {
    PipelineRun run = new PipelineRun(this, other, Optional.empty(), Optional.empty());
    run.run();
    Schema schema = other.result().schema();
    boolean numbered = run.rows().has(Symbol.ROW);
    Query rows =
        Sql.query(
            "SELECT {0}, {1} FROM {2}",
            schema.all().stream().map(column -> Sql.column(column.name())).toList(),
            numbered ? List.of(Symbol.ROW.column()) : List.of(),
            run.rows().table());
    return new StepInput(
        new From.Bound(Sql.view(run.rows().table().name(), rows), null),
        schema,
        numbered,
        true,
        StepInput.Context.NONE);
  }

  /** Stores rows with their numbers, and with the cells as written that later steps need. */
  Table store(Table rows, PlannedColumns columns) {
    List<String> withText =
        columns.stream()
            .filter(column -> column.column().typing() == Column.Typing.INFERRED)
            .filter(column -> !Collections.disjoint(column.sources(), neededAsText))
            .map(PlannedColumn::name)
            .toList();
    Query all = Sql.keepingText(Sql.query("SELECT * FROM {0}", rows), withText);
    return rows.schema().has(Symbol.ROW) || !engine().can(Capability.ROW_ORDER)
        ? engine().materialise(all)
        : job.engines().embedded().materialiseInOrder(all);
  }

  /** Steps that share a scan are one stage. Step 0 is the reading. */
  void announce(PipelinePlan pipeline, int first, int last) {
    int from = Math.max(1, first);
    String verbs =
        pipeline.steps().subList(from - 1, last).stream()
            .map(step -> step.step().verb())
            .collect(joining(", "));
    String steps = from == last ? "step " + last : "steps " + from + " to " + last;
    job.session()
        .stage(
            last == 0 || !isMain(pipeline)
                ? "reading " + pipeline.source().shown()
                : steps + " of " + pipeline.steps().size() + " (" + verbs + ")");
  }

  Engine engine() {
    return job.engine();
  }

  boolean isMain(PipelinePlan pipeline) {
    return pipeline.pipeline().place().equals(plan.recipe().pipeline().place());
  }

  Optional<Place> measurePlace() {
    return plan.recipe().measure().map(Measure::place);
  }

  void reject(RejectedRows rows) {
    rejected.add(rows);
  }
}
