package dev.assay.recipe;

import dev.assay.check.Checker;
import dev.assay.check.ChecksFile;
import dev.assay.check.Verdict;
import dev.assay.destination.Batch;
import dev.assay.destination.Destination;
import dev.assay.destination.DestinationCost;
import dev.assay.destination.Publisher;
import dev.assay.destination.RunStopped;
import dev.assay.destination.WritePlan;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.job.Job;
import dev.assay.job.RunSeries;
import dev.assay.recipe.execute.Execution;
import dev.assay.report.Figures;
import dev.assay.source.Source;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Table;
import dev.assay.yaml.Measure;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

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
                        Place.startOf(file.toString()),
                        "The recipe has no destination. Add one, name a file with -o, or look at the result with --preview."));
    return job.read(
        () -> run(recipe, destination, RunSeries.ofFile(job.session(), file, options.source())));
  }

  /** The source's account and then each step's, on all rows. Nothing is written. */
  public List<StepAccount> count(Recipe recipe) {
    return job.read(() -> Execution.run(job, RecipePlan.of(job, recipe), Set.of()).accounts());
  }

  private RunResult run(Recipe recipe, Destination destination, RunSeries series) {
    Optional<ChecksFile> checks = recipe.checks().map(file -> ChecksFile.read(job, file));
    DestinationCost.require(job, destination, checks.isPresent() ? AUDIT_PASSES : 0);
    RecipePlan steps = RecipePlan.of(job, recipe);
    validate(steps, destination, checks);
    // Opened first, and so committed first: after a kill between the two, a rerun writes the rows
    // and finds its rejects there, and no row is ever published without them.

    Optional<Publisher> aside = recipe.rejects().map(target -> Publisher.open(job, target));
    Publisher publisher = Publisher.open(job, destination);
    Execution.Result made = Execution.run(job, steps, publisher.textColumns(steps.schema()));
    Rejects rejects = new Rejects(job, made);
    Batch batch = made.batch();
    Source source = steps.pipeline().source().typed().source();
    List<StepAccount> accounts = made.accounts();
    long damaged = source.reading().damaged().size();
    long rowsIn = accounts.get(0).counts().rowsIn() + damaged;
    Consumer<Publisher> setAside =
        target ->
            target.stage(
                target.plan(rejects.batch(source.table().schema().names(), destination.mode())));
    Runnable requireFewRejects = () -> requireFew(rejects, rowsIn, recipe, aside, setAside);
    requireFewRejects.run();
    Optional<WritePlan> plan =
        destination.mode() == Destination.Mode.VIEW
            ? Optional.empty()
            : Optional.of(publisher.plan(batch));
    plan.flatMap(WritePlan::late)
        .ifPresent(
            late -> rejects.addLate(late, batch.volatility().columns(), destination.place()));
    requireFewRejects.run();
    Optional<Verdict> verdict =
        checks.map(
            file -> {
              Table result = plan.map(found -> found.result().get()).orElse(batch.table());
              return new Checker(job).audit(file, result, series);
            });
    RecipeView view = new RecipeView(job, steps);
    String sql = view.text();
    aside.ifPresent(setAside);
    plan.ifPresent(publisher::stage);
    aside.ifPresent(target -> target.keepInStepWith(publisher));
    return new RunResult(
        String.valueOf(recipe.path().getFileName()),
        accounts.get(0),
        accounts.subList(1, accounts.size()),
        damaged,
        rejects.count(),
        recipe.measure().map(Measure::name),
        recipe.by(),
        recipe.rejects().map(target -> job.session().secrets().mask(target.name())),
        verdict,
        plan.map(WritePlan::outcome)
            .orElseGet(
                () -> publisher.stageView(batch.rows(), view::overEngineTables, view::definition)),
        sql);
  }

  /** Finds the mistakes around the steps, before any row is read. */
  private void validate(RecipePlan plan, Destination destination, Optional<ChecksFile> checks) {
    Recipe recipe = plan.recipe();
    plan.requireReportable();
    plan.requireFitFor(destination);
    checks.ifPresent(file -> new Checker(job).validate(file, Sql.view("the result", plan.query())));
    Stream.concat(Stream.of(destination), recipe.rejects().stream())
        .forEach(target -> Publisher.requireApartFromSources(job, target));
    job.costs().stopIfDryRun(plan.query());
  }

  /** Too many rejects stop the run, and are written all the same, to be looked at. */
  private static void requireFew(
      Rejects rejects,
      long rows,
      Recipe recipe,
      Optional<Publisher> aside,
      Consumer<Publisher> setAside) {
    if (aside.isEmpty() && rejects.count() > 0) {
      throw rejects.stop();
    }
    if (aside.isPresent() && rejects.count() > recipe.mostRejected() * rows) {
      Destination target = recipe.rejects().orElseThrow();
      setAside.accept(aside.get());
      aside.get().commit();
      throw new RunStopped(
          target.place(),
          Figures.count(rejects.count())
              + " of "
              + Figures.count(rows, "row")
              + " are rejected, which is more than "
              + Figures.percent(recipe.mostRejected())
              + ". They are in "
              + target.name()
              + ". Fix them, or raise 'max' under rejects.");
    }
  }
}
