package dev.assay;

import dev.assay.check.Checker;
import dev.assay.check.Decision;
import dev.assay.check.Verdict;
import dev.assay.destination.AtomicFile;
import dev.assay.destination.Audience;
import dev.assay.destination.ExportFormat;
import dev.assay.destination.Exports;
import dev.assay.engine.Rows;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.history.Comparer;
import dev.assay.history.Comparison;
import dev.assay.history.History;
import dev.assay.job.Job;
import dev.assay.profile.Profile;
import dev.assay.profile.ProfileOptions;
import dev.assay.profile.Profiler;
import dev.assay.query.Queries;
import dev.assay.recipe.Preview;
import dev.assay.recipe.RecipeCompiler;
import dev.assay.recipe.RunOptions;
import dev.assay.recipe.RunResult;
import dev.assay.recipe.Runner;
import dev.assay.recipe.Sketch;
import dev.assay.series.GapFinder;
import dev.assay.series.GapReport;
import dev.assay.session.Session;
import dev.assay.session.Settings;
import dev.assay.source.SourceSpec;
import dev.assay.suggest.Asker;
import dev.assay.suggest.Filled;
import dev.assay.suggest.Filler;
import dev.assay.suggest.Suggester;
import dev.assay.suggest.Suggestions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Profiles tables, judges whether they are fit for a purpose, and cleans them.
 *
 * <p>One instance runs one job at a time, and each job reads its sources as they then are. Results
 * are immutable, and each has {@code json()} and {@code document()}. A mistake of the user's or a
 * fault in the data is an {@link dev.assay.error.AssayException}, whose message can be shown as it
 * is.
 */
public final class Assay implements AutoCloseable {
  private final Session session;
  private @Nullable Job lastJob;

  private Assay(Session session) {
    this.session = session;
  }

  /** On the embedded engine, in the working folder. */
  public static Assay open() {
    return open(new Settings());
  }

  public static Assay open(Settings settings) {
    return new Assay(new Session(settings));
  }

  /**
   * A file, folder, glob or table, from the folder in the settings. Add reading options with {@code
   * withOptions}.
   */
  public SourceSpec source(String location) {
    return session.folder().spec(location);
  }

  public Profile profile(String location) {
    return profile(source(location), ProfileOptions.DEFAULT);
  }

  public Profile profile(SourceSpec source, ProfileOptions options) {
    return new Profiler(nextJob()).profile(source, options);
  }

  public Verdict check(Path checksFile) {
    return check(checksFile, Optional.empty(), Optional.empty());
  }

  /** Checks another source than the file's own, or writes the failing rows to a file, or both. */
  public Verdict check(Path checksFile, Optional<SourceSpec> source, Optional<Path> failingRows) {
    return new Checker(nextJob()).check(checksFile, source, failingRows);
  }

  /** Records what the data's owner said, in the checks file. */
  public void decide(Path checksFile, Decision decision) {
    new Checker(nextJob()).decide(checksFile, decision);
  }

  public GapReport gaps(SourceSpec source, GapFinder.Options options) {
    return GapFinder.find(nextJob(), source, options);
  }

  /**
   * Runs a recipe. One that its own validation stops throws {@link
   * dev.assay.destination.RunStopped}.
   */
  public RunResult run(Path recipe) {
    return run(recipe, RunOptions.DEFAULT);
  }

  public RunResult run(Path recipe, RunOptions options) {
    return new Runner(nextJob()).run(recipe, options);
  }

  /** A step's result on a sample; the last step's, if none is given. */
  public Preview preview(Path recipe, Optional<SourceSpec> source, OptionalInt step) {
    return Sketch.preview(nextJob(), recipe, source, step);
  }

  public String compile(Path recipe, Optional<SourceSpec> source, RecipeCompiler.Target target) {
    return RecipeCompiler.compile(nextJob(), recipe, source, target);
  }

  /** Steps for a table, and if asked, drafts and join keys. Nothing is applied. */
  public Suggestions suggest(SourceSpec source, Suggester.Options options) {
    return new Suggester(nextJob()).suggest(source, options);
  }

  /** Learns a column's empty cells from its filled ones, and perhaps writes the filled table. */
  public Filled fill(SourceSpec source, String column, Optional<Path> output) {
    return Filler.fill(nextJob(), source, column, output);
  }

  public Suggestions ask(SourceSpec source, Asker.Request request) {
    return new Asker(nextJob()).ask(source, request);
  }

  /** Two sources or saved runs side by side; with a key, row by row too. */
  public Comparison compare(SourceSpec first, SourceSpec second, List<String> key) {
    return Comparer.compare(nextJob(), first, second, key);
  }

  /** The saved runs of the workspace, or of one source or file, perhaps for one column or rule. */
  public History history(Optional<String> name, Optional<String> subject) {
    return History.of(session, name, subject);
  }

  /** Lets GoogleSQL call a source by a name. */
  public Assay table(String name, SourceSpec source) {
    session.namedTables().give(name, source);
    return this;
  }

  /** Runs GoogleSQL statements, and gives the rows of the last query, in memory. */
  public Rows sql(String script) {
    return new Queries(session).query(script);
  }

  /** Runs GoogleSQL statements, and writes the rows of the last query to a file. */
  public void sql(String script, Place place, Path file) {
    ExportFormat.of(file);
    if (new Queries(session)
        .run(
            script,
            place,
            (job, query) -> {
              Exports.write(job, query, file, Audience.MACHINES);
              return true;
            })
        .isEmpty()) {
      throw new AssayException("The SQL has no query, so there are no rows for " + file + ".");
    }
  }

  /** Writes a report's text to a file, unless that is among what the last job read. */
  public void write(Path file, String text) {
    if (lastJob != null) {
      lastJob.catalog().requireNotASource(file);
    }
    AtomicFile.writeString(session.folder().allow(file), text);
  }

  private Job nextJob() {
    lastJob = Job.start(session);
    return lastJob;
  }

  /** Stops the job that is running. Any thread may call it. */
  public void cancel() {
    session.engines().cancel();
  }

  /** What the jobs share, for programs that build on Assay's other packages, which promise less. */
  public Session session() {
    return session;
  }

  @Override
  public void close() {
    session.close();
  }
}
