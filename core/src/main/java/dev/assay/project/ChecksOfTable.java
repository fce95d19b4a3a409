package dev.assay.project;

import dev.assay.check.CheckOptions;
import dev.assay.check.Checker;
import dev.assay.check.ChecksFile;
import dev.assay.check.Reason;
import dev.assay.check.Verdict;
import dev.assay.connector.TargetSpec;
import dev.assay.history.Recorder;
import dev.assay.job.Job;
import dev.assay.recipe.step.Pipeline;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.session.Session;
import dev.assay.source.SourceSpec;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.tree.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A checks file of a project that names its source. */
record ChecksOfTable(Path path, ChecksFile checks) implements ProjectFile {
  @Override
  public Node.Kind kind() {
    return Node.Kind.CHECKS;
  }

  @Override
  public List<Path> definition() {
    return List.of(path);
  }

  @Override
  public List<SourceSpec> reads() {
    return checks.reads();
  }

  @Override
  public List<TargetSpec> writes() {
    return List.of();
  }

  @Override
  public Optional<SourceSpec> judges() {
    return checks.source();
  }

  /** Whether it depends on the clock shows only in its verdict. */
  @Override
  public Checked check(Job job) {
    SourceSpec source = checks.source().orElseThrow();
    Table table = job.catalog().open(source).table();
    new Checker(job).validate(ChecksFile.read(job, path), table);
    List<Figure> figures = new ArrayList<>();
    checks
        .measure()
        .ifPresent(
            measure ->
                figures.add(
                    new Figure(
                        measure.name(),
                        Pipeline.namesIn(List.of(measure.amount())).stream()
                            .flatMap(name -> table.schema().find(name).stream())
                            .map(column -> new Read(source.location(), column.name()))
                            .collect(Collectors.toSet()))));
    return new Checked(List.of(), figures, true);
  }

  @Override
  public Outcome run(Session session, Supplier<Recorder> recorder) {
    Verdict verdict = recorder.get().check(path, CheckOptions.DEFAULT);
    return new Outcome(statusOf(verdict), words(verdict), Optional.empty(), Optional.of(verdict));
  }

  static BuildResult.Status statusOf(Verdict verdict) {
    return verdict.isBroken()
        ? BuildResult.Status.FAILED
        : verdict.isFit() ? BuildResult.Status.FIT : BuildResult.Status.NOT_FIT;
  }

  private static Text words(Verdict verdict) {
    for (Verdict.RuleResult rule : verdict.rules()) {
      if (rule.status() == Verdict.Status.BROKEN) {
        return Text.format("The rule {} could not run: {}", rule.id(), rule.sentence());
      }
    }
    List<String> reasons = verdict.reasons().stream().map(ChecksOfTable::brief).toList();
    return Text.of(
        Figures.count(verdict.rows(), "row")
            + (reasons.isEmpty() ? "" : "; " + Figures.list(reasons, 5)));
  }

  private static String brief(Reason reason) {
    return reason.id()
        + " ("
        + reason.extent()
        + reason.money().map(money -> ", " + money.describe()).orElse("")
        + ")";
  }
}
