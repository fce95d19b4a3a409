package dev.assay.session;

import dev.assay.error.AssayException;
import dev.assay.report.Json;
import dev.assay.source.Locations;
import dev.assay.source.Scratch;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What outlives a command. One thread at a time runs a job in it; any may watch or cancel that. */
public final class Session implements AutoCloseable {
  private final Settings settings;
  private final Scratch scratch = new Scratch();
  private final NamedTables namedTables = new NamedTables();
  private final Set<String> told = ConcurrentHashMap.newKeySet();
  private final Engines engines;
  private final ProjectFolder folder;
  private final Locations locations;

  public Session(Settings settings) {
    this.settings = settings;
    engines = new Engines(settings, scratch, this::notice);
    folder = new ProjectFolder(settings, this::notice);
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

  /** It outlives a job because standard input can be read only once. */
  public Locations locations() {
    return locations;
  }

  public Scratch scratch() {
    return scratch;
  }

  public Instant now() {
    return settings.clock.instant();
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

  /** Tells the user something, once. */
  public void notice(String sentence) {
    if (told.add(sentence)) {
      settings.notices.accept(sentence);
    }
  }

  /**
   * Keeps a result in the history, if there is a workspace. A history that fails does not fail the
   * job.
   */
  public void save(
      String kind, String name, Instant started, String status, Supplier<Json> result) {
    try {
      if (keepsHistory()) {
        Duration taken = Duration.between(started, now());
        folder
            .workspace()
            .ifPresent(
                found -> found.runs().save(kind, name, started, taken, status, result.get()));
      }
    } catch (AssayException e) {
      notice("The result was not saved. " + e.getMessage());
    }
  }

  @Override
  public void close() {
    try (scratch;
        engines) {
      folder.close();
    }
  }
}
