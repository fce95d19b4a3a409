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
import dev.assay.recipe.step.Input;
import dev.assay.report.Figures;
import dev.assay.source.Source;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.yaml.Measure;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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
    Recipe read = Recipe.read(job, file, options.source());
    Optional<String> by = options.by().or(read::by);
    Recipe recipe =
        new Recipe(
            read.path(),
            read.feed(),
            read.measure(),
            read.rejects(),
            read.mostRejected(),
            read.checks(),
            options
                .output()
                .map(Destination::of)
                .or(read::destination)
                .map(found -> options.appendAgain() ? found.allowingRepeat() : found),
            by,
            read.usesFileName() || by.filter(Source.FILE_NAME::equalsIgnoreCase).isPresent());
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
    return job.read(
        () -> {
          Ledger ledger = new Ledger(job, recipe, recipe.feed(), new Rejects(job));
          ledger.run();
          return ledger.accounts();
        });
  }

  private RunResult run(Recipe recipe, Destination destination, RunSeries series) {
    Optional<ChecksFile> checks = recipe.checks().map(file -> ChecksFile.read(job, file));
    DestinationCost.require(job, destination, checks.isPresent() ? AUDIT_PASSES : 0);
    validate(recipe, destination, checks);
    // Opened first, and so committed first: after a kill between the two, a rerun writes the rows
    // and finds its rejects there, and no row is ever published without them.
    Rejects rejects = new Rejects(job);
    Optional<Publisher> aside = recipe.rejects().map(target -> Publisher.open(job, target));
    Publisher publisher = Publisher.open(job, destination);
    Ledger ledger = new Ledger(job, recipe, recipe.feed(), rejects);
    Batch batch = ledger.run();
    Source source = job.catalog().open(recipe.feed().source()).source();
    List<StepAccount> accounts = ledger.accounts();
    long damaged = source.reading().damaged().size();
    long rowsIn = accounts.get(0).counts().rowsIn() + damaged;
    Consumer<Publisher> setAside =
        target ->
            target.stage(
                target.plan(
                    rejects.batch(
                        source.table().schema().names(), destination.mode(), batch.volatility())));
    Runnable requireFewRejects = () -> requireFew(rejects, rowsIn, recipe, aside, setAside);
    requireFewRejects.run();
    Optional<WritePlan> plan =
        destination.mode() == Destination.Mode.VIEW
            ? Optional.empty()
            : Optional.of(publisher.plan(batch));
    plan.flatMap(WritePlan::late).ifPresent(late -> rejects.addLate(late, destination.place()));
    requireFewRejects.run();
    Optional<Verdict> verdict =
        checks.map(
            file -> {
              Table result = plan.map(found -> found.result().get()).orElse(batch.table());
              return new Checker(job).audit(file, result, series);
            });
    RecipeCompiler compiler = new RecipeCompiler(job, recipe);
    String sql = compiler.asWritten();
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
                () ->
                    publisher.stageView(
                        batch.rows(), compiler::overEngineTables, compiler::viewDefinition)),
        sql);
  }

  /** Type-checks the whole recipe, before any row is read. */
  private void validate(Recipe recipe, Destination destination, Optional<ChecksFile> checks) {
    PlainPlan plan =
        new PlainPlan(
            job,
            (feed, source) ->
                PlainPlan.typed(source, recipe.usesFileName() && feed.equals(recipe.feed())));
    List<Input> stages = plan.stages(recipe.feed(), "");
    Query query = plan.result(stages.get(stages.size() - 1));
    recipe
        .measure()
        .filter(measure -> stages.stream().noneMatch(stage -> measure.fits(stage.schema())))
        .ifPresent(measure -> measure.typeIn(stages.get(0).schema()));
    recipe
        .by()
        .filter(name -> stages.stream().noneMatch(stage -> stage.schema().find(name).isPresent()))
        .ifPresent(name -> stages.get(0).schema().require(name, null));
    Table result = Sql.view("the result", query);
    destination.validate(result.schema());
    recipe.feed().steps().stream()
        .filter(step -> destination.mode() == Destination.Mode.VIEW && step.reliesOnFileOrder())
        .findFirst()
        .ifPresent(
            step -> {
              throw new AssayException(
                  step.place(),
                  "A view has no file order, and could keep another row than this run does. Give the dedupe an order_by.");
            });
    checks.ifPresent(file -> new Checker(job).validate(file, result));
    Stream.concat(Stream.of(destination), recipe.rejects().stream())
        .forEach(target -> Publisher.requireApartFromSources(job, target));
    job.costs().stopIfDryRun(query);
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
