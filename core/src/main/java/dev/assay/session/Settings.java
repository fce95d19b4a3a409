package dev.assay.session;

import dev.assay.engine.Engine;
import dev.assay.engine.EngineSettings;
import dev.assay.error.ErrorWording;
import dev.assay.source.Locations;
import dev.assay.sql.tree.Query;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;

/** How Assay runs. Each method changes one setting and gives these settings back. */
public final class Settings {
  String engine = "duckdb";
  Optional<Function<EngineSettings, Engine>> engineFactory = Optional.empty();
  OptionalLong memory = OptionalLong.empty();
  OptionalLong maxBytes = OptionalLong.empty();
  Optional<Path> workspace = Optional.empty();
  Optional<List<Path>> allowedFolders = Optional.empty();
  List<String> allowedAddresses = List.of();
  Path directory = Path.of("");
  boolean dryRun;
  boolean watchesSources;
  boolean skipsDamaged;
  boolean history = true;
  boolean notifies;
  Optional<String> feed = Optional.empty();
  Optional<Consumer<String>> warnings = Optional.empty();
  Consumer<String> notices = notice -> {};
  Consumer<Query> watcher = query -> {};
  Consumer<String> stages = stage -> {};
  ErrorWording wording = ErrorWording.COMMAND_LINE;
  InputStream standardInput = System.in;
  Clock clock = Clock.systemUTC();
  Optional<LocalDate> runDate = Optional.empty();
  Map<String, String> environment = System.getenv();
  final List<ParameterText> parameters = new ArrayList<>();
  final Map<String, String> options = new LinkedHashMap<>();

  /** One of duckdb (the default), bigquery and spark. */
  public Settings engine(String name) {
    engine = name;
    return this;
  }

  /** An engine that the caller makes, such as one over an existing Spark session. */
  public Settings engine(Function<EngineSettings, Engine> factory) {
    engineFactory = Optional.of(factory);
    engine = "given";
    return this;
  }

  /** A setting of one engine, named as its flag is without the dashes. */
  public Settings option(String name, String value) {
    options.put(name, value);
    return this;
  }

  /** The most memory for the whole process, in bytes. */
  public Settings memory(long bytes) {
    memory = OptionalLong.of(bytes);
    return this;
  }

  /** The most bytes that BigQuery may bill, for all queries together. */
  public Settings maxBytes(long bytes) {
    maxBytes = OptionalLong.of(bytes);
    return this;
  }

  /** The folder whose workspace to use, instead of the nearest one above the directory. */
  public Settings workspace(Path folder) {
    workspace = Optional.of(folder);
    return this;
  }

  /** The folder from which relative paths start. */
  public Settings directory(Path folder) {
    directory = folder;
    return this;
  }

  /** Lets a {@linkplain #confinedTo confined} session reach these databases, buckets and sites. */
  public Settings allowing(List<String> addresses) {
    allowedAddresses = List.copyOf(addresses);
    return this;
  }

  /** Refuses to read or write any file outside these folders, and any address not allowed. */
  public Settings confinedTo(List<Path> folders) {
    allowedFolders = Optional.of(folders.stream().map(Locations::real).toList());
    return this;
  }

  /** Makes each job stop with a {@link DryRun} before it reads its source. */
  public Settings dryRun() {
    dryRun = true;
    return this;
  }

  /** Notes the state of each source as it is opened, so that a change can be seen later. */
  public Settings watchingSources() {
    watchesSources = true;
    return this;
  }

  /** Lets SQL go on without the damaged lines of its sources, at which it otherwise stops. */
  public Settings skippingDamaged() {
    skipsDamaged = true;
    return this;
  }

  /** Saves and caches no results in the workspace. */
  public Settings withoutHistory() {
    history = false;
    return this;
  }

  /** Receives each sentence about how a source was read, once. */
  public Settings notices(Consumer<String> listener) {
    notices = listener;
    return this;
  }

  /** Receives what must not be missed, such as an alert that did not arrive; else notices do. */
  public Settings warnings(Consumer<String> listener) {
    warnings = Optional.of(listener);
    return this;
  }

  /** Makes checks and runs send the alerts that their files list under {@code notify}. */
  public Settings notifying() {
    notifies = true;
    return this;
  }

  /** Names the feed that runs are saved under, and that history and drift compare within. */
  public Settings feed(String name) {
    feed = Optional.of(name).filter(given -> !given.isBlank());
    return this;
  }

  /** Is shown each query before it runs. */
  public Settings watcher(Consumer<Query> listener) {
    watcher = listener;
    return this;
  }

  /** Is told in a few words what a run is about to do, such as "step 2 of 5 (join)". */
  public Settings stages(Consumer<String> listener) {
    stages = listener;
    return this;
  }

  /** Words the failures that results and saved runs hold, for an interface that has no flags. */
  public Settings wording(ErrorWording words) {
    wording = words;
    return this;
  }

  public Settings standardInput(InputStream input) {
    standardInput = input;
    return this;
  }

  /** A parameter's value, read as the type that a file declares for it, or else as STRING. */
  public Settings parameter(String name, String value) {
    return parameter(new ParameterText(name, Optional.empty(), Optional.of(value)));
  }

  public Settings parameter(ParameterText parameter) {
    parameters.add(parameter);
    return this;
  }

  /** The day that jobs take for today: {@code @run_date}, and the day of rules and history. */
  public Settings runDate(LocalDate day) {
    runDate = Optional.of(day);
    return this;
  }

  /** What {@code ${env.NAME}} reads, instead of the process's environment. */
  public Settings environment(Map<String, String> variables) {
    environment = Map.copyOf(variables);
    return this;
  }

  public Settings clock(Clock time) {
    clock = time;
    return this;
  }
}
