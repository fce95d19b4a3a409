package dev.assay.project;

import dev.assay.check.Checker;
import dev.assay.check.ChecksFile;
import dev.assay.connector.TargetSpec;
import dev.assay.destination.Destination;
import dev.assay.destination.ExportFormat;
import dev.assay.history.Recorder;
import dev.assay.job.Job;
import dev.assay.recipe.Recipe;
import dev.assay.recipe.RecipePlan;
import dev.assay.recipe.RunOptions;
import dev.assay.recipe.RunResult;
import dev.assay.recipe.plan.PipelinePlan;
import dev.assay.recipe.plan.PlannedColumn;
import dev.assay.recipe.plan.PlannedColumns;
import dev.assay.report.Text;
import dev.assay.session.Session;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Read;
import dev.assay.yaml.Measure;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlNode;
import dev.assay.yaml.YamlText;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A recipe of a project, with the checks file that its result must pass. */
record RecipeFile(Path path, YamlNode root, Recipe recipe, Optional<ChecksFile> audit)
    implements ProjectFile {
  static RecipeFile read(Job job, Path path, YamlNode root) {
    Recipe recipe = Recipe.of(job, root, Optional.empty());

    return new RecipeFile(
        path, root, recipe, recipe.checks().map(file -> ChecksFile.read(job, file)));
  }

  @Override
  public Node.Kind kind() {
    return Node.Kind.RECIPE;
  }

  @Override
  public List<Path> definition() {
    return Stream.concat(Stream.of(path), recipe.checks().stream()).toList();
  }

  /** When it runs and who hears of that make no difference to what it writes. */
  @Override
  public List<String> texts() {
    return Stream.concat(
            root.entries().stream()
                .filter(entry -> !List.of("schedule", "notify").contains(entry.key()))
                .map(entry -> entry.key() + ": " + YamlText.inline(entry.value().rewritable())),
            recipe.checks().stream().map(YamlFile::text))
        .toList();
  }

  @Override
  public Optional<SourceSpec> source() {
    return Optional.of(recipe.pipeline().source());
  }

  @Override
  public boolean appendsOnce() {
    return recipe.destination().filter(Destination::appendsOnce).isPresent();
  }

  @Override
  public List<SourceSpec> reads() {
    return Stream.concat(
            recipe.reads().stream(), audit.stream().flatMap(file -> file.otherTables().stream()))
        .toList();
  }

  @Override
  public List<TargetSpec> writes() {
    return recipe.writes().stream().map(Destination::target).toList();
  }

  @Override
  public Checked check(Job job) {
    // A recipe's SQL finds its tables in the job that has read it.
    RecipePlan plan = RecipePlan.of(job, Recipe.of(job, root, Optional.empty()));
    plan.requireReportable();
    Destination destination = recipe.destination().orElseThrow();
    plan.requireFitFor(destination);
    recipe
        .checks()
        .ifPresent(
            file ->
                new Checker(job)
                    .validate(ChecksFile.read(job, file), Sql.view("the result", plan.query())));
    PipelinePlan steps = plan.pipeline();
    Product product =
        new Product(
            destination.target().place(),
            plan.schema(),
            steps.result().stream()
                .filter(column -> !column.column().hidden())
                .map(PlannedColumn::sources)
                .toList(),
            steps.rowSources(),
            !destination.mode().adds() && keepsTypes(destination));
    return new Checked(
        List.of(product), figure(plan).stream().toList(), plan.isSteadyFor(destination));
  }

  private static boolean keepsTypes(Destination destination) {
    return destination.mode() != Destination.Mode.VIEW
        && destination
            .file()
            .map(file -> ExportFormat.of(file) == ExportFormat.PARQUET)
            .orElse(!destination.target().place().isAddress());
  }

  /** The measure as the last step that can work it out has it. */
  private static Optional<Figure> figure(RecipePlan plan) {
    for (int steps = plan.pipeline().steps().size(); steps >= 0; steps--) {
      PlannedColumns columns = plan.pipeline().after(steps);
      Optional<Measure> measure = plan.measureAfter(steps);
      if (measure.isPresent()) {
        Set<Read> inputs = new LinkedHashSet<>();
        Sql.analyse(measure.get().amount(), columns.schema())
            .columns()
            .forEach(name -> inputs.addAll(columns.find(name).orElseThrow().sources()));
        return Optional.of(new Figure(measure.get().name(), inputs));
      }
    }
    return Optional.empty();
  }

  @Override
  public Outcome run(Session session, Supplier<Recorder> recorder) {
    RunResult result = recorder.get().run(path, RunOptions.DEFAULT);
    return new Outcome(
        BuildResult.Status.DONE, Text.of(result.summary()), Optional.of(result), result.checks());
  }
}
