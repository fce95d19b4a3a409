package dev.assay.interactive;

import dev.assay.check.Acceptance;
import dev.assay.check.CheckOptions;
import dev.assay.check.Decision;
import dev.assay.check.DecisionEditor;
import dev.assay.error.Place;
import dev.assay.history.Recorder;
import dev.assay.job.Jobs;
import dev.assay.profile.ProfileOptions;
import dev.assay.project.BuildOptions;
import dev.assay.project.ProjectBuilder;
import dev.assay.project.ProjectStatus;
import dev.assay.project.SingleRun;
import dev.assay.session.Session;
import dev.assay.source.SourceSpec;
import dev.assay.yaml.YamlEdit;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The part of the API for programs that people click through, such as the studio. */
public final class Interactive {
  private final Jobs jobs;
  private final Session session;

  public Interactive(Jobs jobs) {
    this.jobs = jobs;
    session = jobs.session();
  }

  /** Profiles, and keeps the rows behind every figure until the next job. */
  public ExploredProfile explore(SourceSpec source, ProfileOptions options) {
    return jobs.call(
        job -> new ExploredProfile(job, source, new Recorder(job).load(source, options)));
  }

  /** Checks, and keeps the rows of every reason until the next job. */
  public ExploredVerdict explore(Path checksFile, CheckOptions options) {
    return SingleRun.ofChecks(
        session,
        checksFile,
        options,
        () ->
            jobs.call(
                job -> new ExploredVerdict(job, new Recorder(job).inspect(checksFile, options))),
        ExploredVerdict::verdict);
  }

  /** Somewhere to try recipes, which keeps their first rows loaded until the next job. */
  public RecipeSample sample() {
    return jobs.call(RecipeSample::new);
  }

  /** What can be asked of the text of a recipe or checks file, whether or not it is saved. */
  public FileTrial trial(YamlEdit text) {
    return jobs.call(job -> new FileTrial(job, text));
  }

  /** Runs GoogleSQL statements, and keeps the last query's rows until the next job. */
  public Optional<RowSet> rows(String script, Place place) {
    return jobs.masked(() -> RowSet.ofScript(session, script, place));
  }

  /** All of a source's rows, until the next job. */
  public RowSet rows(SourceSpec source) {
    return jobs.call(job -> RowSet.of(job, source));
  }

  /** What a decision would cover if it were recorded: empty if nothing. */
  public Optional<Acceptance> coverage(Path checksFile, Decision decision) {
    return jobs.call(job -> new DecisionEditor(job, checksFile).coverage(decision));
  }

  /** The decisions of a checks file, ended ones included. */
  public List<Decision> decisions(Path checksFile) {
    return jobs.call(job -> new DecisionEditor(job, checksFile).list());
  }

  /** Removes a decision from the checks file. */
  public void withdraw(Path checksFile, Decision decision) {
    jobs.run(job -> new DecisionEditor(job, checksFile).withdraw(decision));
  }

  /** A folder's files in the order of their build, and how each stands. */
  public ProjectStatus project(Path folder) {
    return project(folder, BuildOptions.DEFAULT);
  }

  /** The same for the files that a build with these options would take. */
  public ProjectStatus project(Path folder, BuildOptions options) {
    return jobs.masked(() -> ProjectBuilder.status(session, folder, options));
  }

  public ProjectFiles files() {
    return new ProjectFiles(session);
  }
}
