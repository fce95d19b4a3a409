package dev.assay;

import dev.assay.check.CheckOptions;
import dev.assay.check.Decision;
import dev.assay.check.DecisionEditor;
import dev.assay.check.Verdict;
import dev.assay.connector.AtomicFile;
import dev.assay.destination.ExportFormat;
import dev.assay.engine.Rows;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.error.Place;
import dev.assay.history.Comparer;
import dev.assay.history.Comparison;
import dev.assay.history.History;
import dev.assay.history.MaskedReports;
import dev.assay.history.Recorder;
import dev.assay.history.SavedRuns;
import dev.assay.interactive.Interactive;
import dev.assay.job.Jobs;
import dev.assay.profile.Profile;
import dev.assay.profile.ProfileOptions;
import dev.assay.project.BuildOptions;
import dev.assay.project.BuildResult;
import dev.assay.project.ProjectBuilder;
import dev.assay.project.ProjectLineage;
import dev.assay.project.SingleRun;
import dev.assay.query.Queries;
import dev.assay.query.ResultTable;
import dev.assay.query.TableList;
import dev.assay.recipe.Preview;
import dev.assay.recipe.Previewer;
import dev.assay.recipe.RecipeCompiler;
import dev.assay.recipe.RunOptions;
import dev.assay.recipe.RunResult;
import dev.assay.recipe.importing.Importer;
import dev.assay.report.Document;
import dev.assay.report.Report;
import dev.assay.schedule.Scheduler;
import dev.assay.series.GapFinder;
import dev.assay.series.GapReport;
import dev.assay.session.Session;
import dev.assay.session.Settings;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.suggest.Asker;
import dev.assay.suggest.Filled;
import dev.assay.suggest.Filler;
import dev.assay.suggest.Suggester;
import dev.assay.suggest.Suggestions;
import dev.assay.workspace.Workspace;
import dev.assay.yaml.ParamsBlock;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;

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
  private final Settings settings;
  private final Jobs jobs;

  private Assay(Settings settings) {
    this.settings = settings;
    session = new Session(settings);
    jobs = new Jobs(session);
  }

  /** Starts loading the embedded engine on another thread, so that the first job begins sooner. */
  public static void preload() {
    DuckDbEngine.preload();
  }

  /** On the embedded engine, in the working folder. */
  public static Assay open() {
    return open(new Settings());
  }

  public static Assay open(Settings settings) {
    return new Assay(settings);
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
    return jobs.call(job -> new Recorder(job).profile(source, options));
  }

  public Verdict check(Path checksFile) {
    return check(checksFile, Optional.empty(), Optional.empty());
  }

  /** Checks another source than the file's own, or writes the failing rows to a file, or both. */
  public Verdict check(Path checksFile, Optional<SourceSpec> source, Optional<Path> failingRows) {
    return check(
        checksFile, new CheckOptions(source, Optional.empty(), failingRows, Optional.empty()));
  }

  public Verdict check(Path checksFile, CheckOptions options) {
    ParamsBlock.requireKnown(checksFile, session);
    return SingleRun.ofChecks(
        session,
        checksFile,
        options,
        () -> jobs.call(job -> new Recorder(job).check(checksFile, options)),
        verdict -> verdict);
  }

  /** Records what the data's owner said, in the checks file. */
  public void decide(Path checksFile, Decision decision) {
    jobs.run(job -> new DecisionEditor(job, checksFile).add(decision));
  }

  public GapReport gaps(SourceSpec source, GapFinder.Options options) {
    return jobs.call(job -> GapFinder.find(job, source, options));
  }

  /**
   * Runs a recipe. One that its own validation stops throws {@link
   * dev.assay.destination.RunStopped}.
   */
  public RunResult run(Path recipe) {
    return run(recipe, RunOptions.DEFAULT);
  }

  public RunResult run(Path recipe, RunOptions options) {
    ParamsBlock.requireKnown(recipe, session);
    return SingleRun.ofRecipe(
        session, recipe, options, () -> jobs.call(job -> new Recorder(job).run(recipe, options)));
  }

  /** A step's result on a sample; the last step's, if none is given. */
  public Preview preview(Path recipe, Optional<SourceSpec> source, OptionalInt step) {
    return jobs.call(job -> Previewer.preview(job, recipe, source, step));
  }

  public String compile(Path recipe, Optional<SourceSpec> source, RecipeCompiler.Target target) {
    return jobs.call(job -> RecipeCompiler.compile(job, recipe, source, target));
  }

  /** Runs a folder's recipes, checks files and SQL files, each after what it depends on. */
  public BuildResult build(Path folder) {
    return build(folder, BuildOptions.DEFAULT);
  }

  /** A file that fails is in the result. A mistake in the project is thrown, and nothing runs. */
  public BuildResult build(Path folder, BuildOptions options) {
    return jobs.masked(() -> ProjectBuilder.build(session, folder, options));
  }

  /** Where a folder's columns and measures come from. */
  public ProjectLineage lineage(Path folder) {
    return jobs.masked(() -> ProjectBuilder.lineage(session, folder));
  }

  /** The text of a recipe that does what a BigQuery data preparation's file does. */
  public String importRecipe(Path preparation) {
    return jobs.call(job -> Importer.recipeOf(job, preparation));
  }

  /** Steps for a table, and if asked, drafts and join keys. Nothing is applied. */
  public Suggestions suggest(SourceSpec source, Suggester.Options options) {
    return jobs.call(job -> new Suggester(job).suggest(source, options));
  }

  /** Learns a column's empty cells from its filled ones, and perhaps writes the filled table. */
  public Filled fill(SourceSpec source, String column, Optional<Path> output) {
    return jobs.call(job -> Filler.fill(job, source, column, output));
  }

  public Suggestions ask(SourceSpec source, Asker.Request request) {
    return jobs.call(job -> new Asker(job).ask(source, request));
  }

  /** Two sources or saved runs side by side; with a key, row by row too. */
  public Comparison compare(SourceSpec first, SourceSpec second, List<String> key) {
    return jobs.call(job -> Comparer.compare(job, first, second, key));
  }

  /** The saved runs of the workspace, or of one source or file, perhaps for one column or rule. */
  public History history(Optional<String> name, Optional<String> subject) {
    return jobs.masked(() -> savedRuns().history(name, subject));
  }

  /** The workspace's saved runs, to look up or delete. */
  public SavedRuns savedRuns() {
    return new SavedRuns(session);
  }

  /** Makes a workspace in a folder, unless it has one, and says where that is. */
  public Path init(Path folder) {
    try (Workspace made = Workspace.at(session.folder().allow(folder))) {
      made.runs().names();
      return made.folder();
    }
  }

  /** The workspace's tables and views. */
  public TableList tables() {
    return jobs.masked(() -> TableList.of(session));
  }

  /** The tables and views of a database; empty if the location is one table. */
  public Optional<TableList> tables(SourceSpec database) {
    return jobs.call(job -> job.read(() -> job.catalog().list(database))).map(TableList::new);
  }

  /** A source's columns and their types. */
  public TableList.Description describe(SourceSpec source) {
    return jobs.masked(() -> TableList.Description.of(session, source));
  }

  /** The workspace's schedules, to list, change and run. */
  public Scheduler scheduler() {
    return new Scheduler(session, () -> new Session(settings));
  }

  /** What a program needs that people click through: the rows behind results, and unsaved files. */
  public Interactive interactive() {
    return new Interactive(jobs);
  }

  /** Sets the reading options of the files that GoogleSQL names in backticks. */
  public Assay readFilesWith(ReadOptions options) {
    session.namedTables().readFilesWith(options);
    return this;
  }

  /** Lets GoogleSQL call a source by a name. */
  public Assay table(String name, SourceSpec source) {
    session.namedTables().give(name, source);
    return this;
  }

  /** Runs GoogleSQL statements, and gives the rows of the last query, in memory. */
  public Rows sql(String script) {
    return jobs.masked(() -> new Queries(session).query(script));
  }

  /** Runs GoogleSQL statements, and writes the rows of the last query to a file. */
  public void sql(String script, Place place, Path file) {
    jobs.masked(() -> new Queries(session).write(script, place, file));
  }

  /**
   * Runs GoogleSQL statements, and writes the rows of the last query to a stream as they arrive.
   */
  public void sql(String script, Place place, OutputStream out, ExportFormat format) {
    jobs.masked(() -> new Queries(session).stream(script, place, out, format));
  }

  /** Runs GoogleSQL statements, and gives the first rows of the last query, if there is one. */
  public Optional<ResultTable> firstRows(String script, Place place, int most) {
    return jobs.masked(() -> new Queries(session).firstRows(script, place, most));
  }

  /** A result without what looks personal or is free text, for showing to others. */
  public static Report masked(Report result) {
    return MaskedReports.of(result);
  }

  /** Writes a report's text to a file, unless that is a source or a destination. */
  public void write(Path file, String text) {
    jobs.requireNoData(file);
    AtomicFile.writeString(session.folder().allow(file), text);
  }

  /** The run date of the settings, or else the day on their clock in this machine's zone. */
  public LocalDate today() {
    return session.runDate();
  }

  /** The share done, from 0 to 1, of the query that is running. Any thread may ask. */
  public OptionalDouble progress() {
    return session.engines().progress();
  }

  /** The bytes that have been billed so far, if the engine bills. */
  public OptionalLong bytesBilled() {
    return session.engines().bytesBilled();
  }

  /** A text with {@code ${env.NAME}} in the place of each value that a file took from there. */
  public String withoutSecrets(String text) {
    return session.secrets().mask(text);
  }

  /** The same for a document, before its layout can cut such a value in two. */
  public Document withoutSecrets(Document document) {
    return document.masked(session.secrets());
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
