package dev.assay.recipe;

import dev.assay.check.Checker;
import dev.assay.check.ChecksFile;
import dev.assay.check.Verdict;
import dev.assay.destination.Batch;
import dev.assay.destination.Destination;
import dev.assay.destination.DestinationCost;
import dev.assay.destination.Publisher;
import dev.assay.destination.RepeatedKeys;
import dev.assay.destination.WritePlan;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.error.Remedy;
import dev.assay.job.Job;
import dev.assay.job.RunSeries;
import dev.assay.privacy.Privacy;
import dev.assay.recipe.execute.Execution;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Symbol;
import dev.assay.yaml.Measure;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The job behind {@code assay run}. */
public final class Runner {
  /** The checks read the result once, and then their own copy of it. */
  private static final int AUDIT_PASSES = 5;

  private final Job job;

  public Runner(Job job) {
    this.job = job;
  }

  public RunResult run(Path file, RunOptions options) {
    Recipe recipe = Recipe.read(job, file, options.source()).with(options);
    Destination destination =
        recipe
            .destination()
            .orElseThrow(
                () ->
                    new AssayException(
                            Place.startOf(file.toString()), "The recipe has no destination.")
                        .advising(
                            Remedy.Kind.DESTINATION,
                            "Add one, name a file with -o, or look at the result with --preview."));
    return job.read(() -> run(recipe, destination, RunSeries.ofFile(job, file, options.source())));
  }

  /**
   * What a recipe does to all rows.
   *
   * @param source its columns, with the types that all rows give them
   * @param accounts the source's, and then each step's
   * @param stops whether the rejects would stop a run: they have no place, or are too many
   * @param steady whether no step depends on the clock or on chance
   * @param rejected the rows that a run would put in its rejects, with their steps and reasons
   */
  public record Counted(
      Schema source,
      List<StepAccount> accounts,
      long damagedLines,
      long rowsRejected,
      boolean stops,
      boolean steady,
      Supplier<Query> rejected) {}

  /** Runs the steps, and writes nothing. */
  public Counted count(Recipe recipe) {
    return job.read(
        () -> {
          RecipePlan plan = RecipePlan.of(job, recipe);
          Execution.Result made = Execution.run(job, plan, Set.of());
          Rejects rejects = new Rejects(job, plan, made, Optional.empty());
          return new Counted(
              plan.pipeline().start().schema(),
              made.accounts(),
              rejects.damagedInSource(),
              rejects.count(),
              recipe.rejects().isEmpty() ? rejects.count() > 0 : rejects.areTooMany(),
              plan.pipeline().volatility().isStable(),
              () ->
                  Sql.query(
                      "SELECT * FROM {0} ORDER BY {1}",
                      rejects.batch().table(), Symbol.ROW.column()));
        });
  }

  private RunResult run(Recipe recipe, Destination destination, RunSeries series) {
    Optional<ChecksFile> checks = recipe.checks().map(file -> ChecksFile.read(job, file));
    DestinationCost.require(job, destination, checks.isPresent() ? AUDIT_PASSES : 0);
    if (job.isDryRun()) {
      job.costs().stopIfDryRun(validated(recipe, destination, checks).query());
    }
    job.session().stage("reading the source");
    // The rejects are opened first, and so committed first: no row is published without them.
    Optional<Publisher> aside = recipe.rejects().map(target -> Publisher.open(job, target));
    Publisher publisher = Publisher.open(job, destination);
    RecipePlan steps = validated(recipe, destination, checks);
    Execution.Result made = Execution.run(job, steps, publisher.textColumns(steps.schema()));
    Batch batch = made.batch();
    job.session().stage("preparing " + destination.name());
    Rejects rejects = new Rejects(job, steps, made, aside);
    rejects.requireFew();
    RecipeView view = new RecipeView(job, steps);
    WritePlan plan;
    try {
      plan =
          destination.mode() == Destination.Mode.VIEW
              ? publisher.planView(batch, view::overEngineTables, view::definition)
              : publisher.plan(batch);
    } catch (RepeatedKeys e) {
      throw e.judgedBy(steps.resultMask());
    }
    plan.late().ifPresent(rejects::addLate);
    rejects.requireFew();
    Optional<Verdict> verdict =
        checks.map(
            file -> {
              job.session().stage("checking the result");
              return new Checker(job).audit(file, plan.result().get(), series);
            });
    job.session().stage("writing " + destination.name());
    publisher.stage(plan);
    rejects.stage();
    aside.ifPresent(target -> target.keepInStepWith(publisher));
    List<StepAccount> accounts = made.accounts();
    return new RunResult(
        String.valueOf(recipe.path().getFileName()),
        accounts.get(0),
        accounts.subList(1, accounts.size()),
        rejects.damagedInSource(),
        rejects.count(),
        recipe.measure().map(Measure::name),
        recipe.by(),
        recipe.rejects().map(target -> job.session().secrets().mask(target.name())),
        recipe.rejects().filter(target -> target.mode().adds()).isPresent(),
        verdict,
        plan.outcome(),
        view.text(),
        steps.isSteadyFor(destination),
        Privacy.ofSources(job.catalog().sources()));
  }

  /** Finds the mistakes around the steps, before any row is read. */
  private RecipePlan validated(
      Recipe recipe, Destination destination, Optional<ChecksFile> checks) {
    RecipePlan plan = RecipePlan.of(job, recipe);
    plan.requireReportable();
    plan.requireFitFor(destination);
    checks.ifPresent(file -> new Checker(job).validate(file, Sql.view("the result", plan.query())));
    recipe.writes().forEach(target -> Publisher.requireApartFromSources(job, target));
    return plan;
  }
}
