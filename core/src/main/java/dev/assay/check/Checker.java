package dev.assay.check;

import dev.assay.destination.Audience;
import dev.assay.destination.ExportFormat;
import dev.assay.destination.Exports;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.job.Job;
import dev.assay.job.RunSeries;
import dev.assay.report.CellException;
import dev.assay.report.Text;
import dev.assay.source.ReadOptions;
import dev.assay.source.Sample;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The job behind {@code assay check}, and behind the checks of a recipe. */
public final class Checker {
  private final Job job;

  public Checker(Job job) {
    this.job = job;
  }

  public Verdict check(Path file, CheckOptions options) {
    if (options.reason().isPresent() && options.failingRows().isEmpty()) {
      throw new AssayException("--reason chooses the rows for --failing-rows. Name that file too.");
    }
    options.failingRows().ifPresent(ExportFormat::of);
    return run(file, options, options.failingRows().isPresent()).verdict();
  }

  /** Checks, and keeps the rows of every reason until the next job. */
  public VerdictRows inspect(Path file, CheckOptions options) {
    return run(file, options, true);
  }

  private VerdictRows run(Path file, CheckOptions options, boolean keepsCells) {
    YamlNode root = YamlFile.read(job.folder().allow(file));
    RunSeries series = RunSeries.ofFile(job, file, options.source());
    return job.read(
        () -> {
          ChecksFile checks = ChecksFile.of(job, root, options);
          CheckPlan plan = new CheckPlan(job, checks, checks.open(job, options.source()), series);
          options.failingRows().ifPresent(job.catalog().guard()::requireNotASource);
          VerdictRows found = new CheckRun(plan, keepsCells).run();
          if (options.failingRows().isPresent()) {
            Query rows = options.reason().map(found::rowsOf).orElseGet(found::failingRows);
            Exports.write(job, rows, options.failingRows().get(), Audience.PEOPLE);
          }
          return found;
        });
  }

  /**
   * Checks a table that a recipe has built and not yet published, and stops the run unless it is
   * fit. Call it inside {@link Job#read}.
   */
  public Verdict audit(ChecksFile checks, Table table, RunSeries series) {
    TypedSource source = adopt(checks, table);
    // A failed guard could not plan this table again, so its text is judged on all rows first.
    List<String> converted =
        table.schema().columns().stream()
            .filter(
                column ->
                    column.type().is(Kind.STRING) && source.declaredType(column.name()).isPresent())
            .map(Column::name)
            .toList();
    converted.forEach(source::proposal);
    source.verify(converted);
    Verdict verdict =
        new CheckRun(new CheckPlan(job, checks, source, series), false).run().verdict();
    Place place = Place.startOf(checks.path().toString());
    for (Verdict.RuleResult rule : verdict.rules()) {
      if (rule.status() == Verdict.Status.BROKEN) {
        String problem = "The rule {} could not run, so nothing was published: {}";
        throw new CellException(place, Text.format(problem, rule.id(), rule.sentence()));
      }
    }
    if (!verdict.isFit()) {
      throw new ResultNotFit(place, verdict);
    }
    return verdict;
  }

  /**
   * Finds the mistakes that {@link #audit} would meet in a table of this shape, without reading it.
   */
  public void validate(ChecksFile checks, Table table) {
    TypedSource source = adopt(checks, table);
    source.useSample(new Sample(List.of(), List.of(), false));
    table.schema().names().forEach(source::confirm);
    CheckPlan.of(job, checks, source).validate(false);
  }

  /** The verdict of a checks file that has not been saved. */
  public Verdict trial(YamlNode root) {
    ChecksFile checks = ChecksFile.of(job, root, CheckOptions.DEFAULT);
    return job.read(
        () ->
            new CheckRun(CheckPlan.of(job, checks, checks.open(job, Optional.empty())), false)
                .run()
                .verdict());
  }

  /** Finds the mistakes in a checks file that has not been saved, without running it. */
  public void validate(YamlNode root) {
    ChecksFile checks = ChecksFile.of(job, root, CheckOptions.DEFAULT);
    job.read(() -> CheckPlan.of(job, checks, checks.open(job, Optional.empty())).validate(false));
  }

  private TypedSource adopt(ChecksFile checks, Table table) {
    return job.catalog().adopt(table, checks.declaringTypes(ReadOptions.NONE, table.schema()));
  }
}
