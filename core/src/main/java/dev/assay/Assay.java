package dev.assay;

import dev.assay.check.Acceptance;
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
import dev.assay.interactive.ExploredProfile;
import dev.assay.interactive.ExploredVerdict;
import dev.assay.interactive.FileTrial;
import dev.assay.interactive.ProjectFiles;
import dev.assay.interactive.RecipeSample;
import dev.assay.interactive.RowSet;
import dev.assay.job.Job;
import dev.assay.profile.Profile;
import dev.assay.profile.ProfileOptions;
import dev.assay.project.BuildOptions;
import dev.assay.project.BuildResult;
import dev.assay.project.ProjectBuilder;
import dev.assay.project.ProjectLineage;
import dev.assay.project.ProjectStatus;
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
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.schedule.Schedule;
import dev.assay.schedule.Scheduler;
import dev.assay.schedule.Schedules;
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
import dev.assay.yaml.Cron;
import dev.assay.yaml.ParamsBlock;
import dev.assay.yaml.YamlEdit;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Consumer;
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
  private final Settings settings;
  private @Nullable Job lastJob;

  private Assay(Settings settings) {
    this.settings = settings;
    session = new Session(settings);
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
    return new Recorder(nextJob()).profile(source, options).profile();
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
    return new Recorder(nextJob()).check(checksFile, options);
  }

  /** Profiles, and keeps the rows behind every figure until the next job. */
  public ExploredProfile explore(SourceSpec source, ProfileOptions options) {
    Job job = nextJob();
    return new ExploredProfile(job, source, new Recorder(job).profile(source, options));
  }

  /** Checks, and keeps the rows of every reason until the next job. */
  public ExploredVerdict explore(Path checksFile, CheckOptions options) {
    Job job = nextJob();
    return new ExploredVerdict(job, new Recorder(job).inspect(checksFile, options));
  }

  /** What can be asked of the text of a recipe or checks file, whether or not it is saved. */
  public FileTrial trial(YamlEdit text) {
    return new FileTrial(nextJob(), text);
  }

  /** Records what the data's owner said, in the checks file. */
  public void decide(Path checksFile, Decision decision) {
    new DecisionEditor(nextJob(), checksFile).add(decision);
  }

  /** What a decision would cover if it were recorded: empty if nothing. */
  public Optional<Acceptance> coverage(Path checksFile, Decision decision) {
    return new DecisionEditor(nextJob(), checksFile).coverage(decision);
  }

  /** The decisions of a checks file, ended ones included. */
  public List<Decision> decisions(Path checksFile) {
    return new DecisionEditor(nextJob(), checksFile).list();
  }

  /** Removes a decision from the checks file. */
  public void withdraw(Path checksFile, Decision decision) {
    new DecisionEditor(nextJob(), checksFile).withdraw(decision);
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
    ParamsBlock.requireKnown(recipe, session);
    return new Recorder(nextJob()).run(recipe, options);
  }

  /** A step's result on a sample; the last step's, if none is given. */
  public Preview preview(Path recipe, Optional<SourceSpec> source, OptionalInt step) {
    return Previewer.preview(nextJob(), recipe, source, step);
  }

  /** Somewhere to try recipes, which keeps their first rows loaded until the next job. */
  public RecipeSample sample() {
    return new RecipeSample(nextJob());
  }

  public String compile(Path recipe, Optional<SourceSpec> source, RecipeCompiler.Target target) {
    return RecipeCompiler.compile(nextJob(), recipe, source, target);
  }

  /** Runs a folder's recipes, checks files and SQL files, each after what it depends on. */
  public BuildResult build(Path folder) {
    return build(folder, BuildOptions.DEFAULT);
  }

  /** A file that fails is in the result. A mistake in the project is thrown, and nothing runs. */
  public BuildResult build(Path folder, BuildOptions options) {
    return ProjectBuilder.build(session, folder, options);
  }

  /** A folder's files in the order of their build, and how each stands. */
  public ProjectStatus project(Path folder) {
    return ProjectBuilder.status(session, folder);
  }

  /** Where a folder's columns and measures come from. */
  public ProjectLineage lineage(Path folder) {
    return ProjectBuilder.lineage(session, folder);
  }

  /** The text of a recipe that does what a BigQuery data preparation's file does. */
  public String importRecipe(Path preparation) {
    return Importer.recipeOf(nextJob(), preparation);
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
    return new SavedRuns(session).history(name, subject);
  }

  /** The feeds and files that have saved runs, each of which is a name for {@link #history}. */
  public List<String> feeds() {
    return new SavedRuns(session).feeds();
  }

  /** One saved result, as its command gave it in JSON. */
  public Json savedResult(long id) {
    return new SavedRuns(session).find(id).result();
  }

  /** Deletes saved runs, but for the latest {@code kept} of each name, and says how many. */
  public long pruneHistory(Optional<String> name, Optional<Duration> olderThan, int kept) {
    return new SavedRuns(session).prune(name, olderThan, kept);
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
    return TableList.of(session);
  }

  /** The tables and views of a database; empty if the location is one table. */
  public Optional<TableList> tables(SourceSpec database) {
    Job job = nextJob();
    return job.read(() -> job.catalog().list(database)).map(TableList::new);
  }

  /** A source's columns and their types. */
  public TableList.Description describe(SourceSpec source) {
    return TableList.Description.of(session, source);
  }

  public Schedules schedules() {
    return Schedules.of(session);
  }

  /** Schedules a recipe, a checks file or the profile of a source; by default, as the file says. */
  public Schedule schedule(SourceSpec target, Optional<Cron> cron) {
    return Schedules.add(session, target, cron);
  }

  public void unschedule(SourceSpec target) {
    Schedules.remove(session, target);
  }

  /** Runs each schedule that is due, with a line to the log, and says whether all went well. */
  public boolean runDueSchedules(Consumer<String> log) {
    return scheduler(log).runDue(session);
  }

  /** Runs the schedules until the thread is interrupted. */
  public void serveSchedules(Consumer<String> log) {
    scheduler(log).serve();
  }

  private Scheduler scheduler(Consumer<String> log) {
    return new Scheduler(() -> new Session(settings), log);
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
    return new Queries(session).query(script);
  }

  /** Runs GoogleSQL statements, and writes the rows of the last query to a file. */
  public void sql(String script, Place place, Path file) {
    new Queries(session).write(script, place, file);
  }

  /**
   * Runs GoogleSQL statements, and writes the rows of the last query to a stream as they arrive.
   */
  public void sql(String script, Place place, OutputStream out, ExportFormat format) {
    new Queries(session).stream(script, place, out, format);
  }

  /** Runs GoogleSQL statements, and gives the first rows of the last query, if there is one. */
  public Optional<ResultTable> firstRows(String script, Place place, int most) {
    return new Queries(session).firstRows(script, place, most);
  }

  /** A result without what looks personal or is free text, for showing to others. */
  public static Report masked(Report result) {
    return MaskedReports.of(result);
  }

  /** Runs GoogleSQL statements, and keeps the last query's rows until the next job. */
  public Optional<RowSet> rows(String script, Place place) {
    return RowSet.ofScript(session, script, place);
  }

  /** All of a source's rows, until the next job. */
  public RowSet rows(SourceSpec source) {
    return RowSet.of(nextJob(), source);
  }

  public ProjectFiles files() {
    return new ProjectFiles(session);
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

  /** The run date of the settings, or else the day on their clock in this machine's zone. */
  public LocalDate today() {
    return session.runDate();
  }

  /** The time on the settings' clock. */
  public Instant now() {
    return session.now();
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
