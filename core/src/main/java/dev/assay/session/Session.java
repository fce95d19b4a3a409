package dev.assay.session;

import dev.assay.error.ErrorWording;
import dev.assay.source.Locations;
import dev.assay.source.Scratch;
import dev.assay.sql.tree.Parameter;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What outlives a command. One thread at a time runs a job in it; any may watch or cancel that. */
public final class Session implements AutoCloseable {
  private final Settings settings;
  private final Scratch scratch = new Scratch();
  private final NamedTables namedTables = new NamedTables();
  private final Set<String> told = ConcurrentHashMap.newKeySet();
  private final Engines engines;
  private final ProjectFolder folder;
  private final SessionTables tables;
  private final StoredRoutines routines;
  private final Locations locations;
  private final Secrets secrets;
  private Consumer<Parameter> parameterWatcher = parameter -> {};

  public Session(Settings settings) {
    this.settings = settings;
    secrets = new Secrets(settings.environment);
    engines = new Engines(settings, scratch, this::notice);
    folder = new ProjectFolder(settings, secrets, this::notice);
    tables = new SessionTables(folder, settings.clock);
    routines = new StoredRoutines(folder, settings.dryRun);
    locations = new Locations(scratch, folder::allow, settings.standardInput);
  }

  public Engines engines() {
    return engines;
  }

  public ProjectFolder folder() {
    return folder;
  }

  public NamedTables namedTables() {
    return namedTables;
  }

  public SessionTables tables() {
    return tables;
  }

  public StoredRoutines routines() {
    return routines;
  }

  /** It outlives a job because standard input can be read only once. */
  public Locations locations() {
    return locations;
  }

  public Scratch scratch() {
    return scratch;
  }

  public Map<String, String> environment() {
    return settings.environment;
  }

  public Instant now() {
    return settings.clock.instant();
  }

  /** The day that the user named, if any. */
  public Optional<LocalDate> givenRunDate() {
    return settings.runDate;
  }

  public LocalDate runDate() {
    return settings.runDate.orElseGet(() -> LocalDate.ofInstant(now(), ZoneId.systemDefault()));
  }

  /** The parameters that the user gave. A file adds its own declarations. */
  public Parameters parameters() {
    return new Parameters(settings.parameters, runDate(), secrets, routines, parameterWatcher);
  }

  /** Runs work, and shows the watcher each parameter that the files which it reads use. */
  public <T> T watchingParameters(Consumer<Parameter> watcher, Supplier<T> work) {
    Consumer<Parameter> before = parameterWatcher;
    parameterWatcher = watcher;
    try {
      return work.get();
    } finally {
      parameterWatcher = before;
    }
  }

  public Secrets secrets() {
    return secrets;
  }

  public boolean isDryRun() {
    return settings.dryRun;
  }

  /** Whether results are saved and cached in the workspace. */
  public boolean keepsHistory() {
    return settings.history;
  }

  /** Whether jobs note the version of each source that they open. */
  public boolean watchesSources() {
    return settings.watchesSources;
  }

  public boolean skipsDamaged() {
    return settings.skipsDamaged;
  }

  /** Tells the user something, once. */
  public void notice(String sentence) {
    if (told.add(sentence)) {
      settings.notices.accept(secrets.mask(sentence));
    }
  }

  /** Tells the user something that must not be missed. */
  public void warn(String sentence) {
    settings.warnings.orElse(settings.notices).accept(secrets.mask(sentence));
  }

  /** Says what the job is about to do, for whoever waits. */
  public void stage(String words) {
    settings.stages.accept(secrets.mask(words));
  }

  public ErrorWording wording() {
    return settings.wording;
  }

  /** Whether checks and runs send their alerts. */
  public boolean notifies() {
    return settings.notifies;
  }

  /** The feed that the user named, if any. */
  public Optional<String> feed() {
    return settings.feed;
  }

  @Override
  public void close() {
    try (scratch;
        engines) {
      folder.close();
    }
  }
}
