package dev.assay.schedule;

import dev.assay.alert.AlertStates;
import dev.assay.connector.StoredDefinitions;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.report.Json;
import dev.assay.session.Session;
import dev.assay.source.SourceSpec;
import dev.assay.sql.tree.Schema;
import dev.assay.workspace.DatedNames;
import dev.assay.workspace.Workspace;
import dev.assay.yaml.Cron;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps the schedules of a workspace. A file's own {@code schedule} is read afresh each time, so an
 * edit takes effect.
 */
public final class Scheduler {
  private final Session session;
  private final Supplier<Session> sessions;

  /** Each run gets a session of its own from the supplier. */
  public Scheduler(Session session, Supplier<Session> sessions) {
    this.session = session;
    this.sessions = sessions;
  }

  /** Runs each schedule that is due, with a line to the log, and says whether all went well. */
  public boolean runDue(Consumer<String> log) {
    return new DueRuns(sessions, log).runDue(session);
  }

  /** Runs the schedules until the thread is interrupted. */
  public void serve(Consumer<String> log) {
    new DueRuns(sessions, log).serve();
  }

  public Schedules schedules() {
    return new Schedules(
        session.folder().workspace().stream()
            .flatMap(
                workspace ->
                    workspace.entries(ScheduleEntry.AREA).entrySet().stream()
                        .map(
                            entry ->
                                read(
                                    workspace,
                                    entry.getKey(),
                                    ScheduleEntry.read(entry.getValue()))))
            .toList());
  }

  /**
   * Schedules a recipe, a checks file, or the profile of a source. Without a cron, the file's own
   * is used.
   */
  public Schedule add(SourceSpec target, Optional<Cron> given) {
    Path file = ScheduledJob.fileOf(target);
    Optional<YamlNode> root =
        Optional.of(file)
            .filter(path -> path.toString().matches("(?i).*\\.ya?ml"))
            .map(session.folder()::allow)
            .map(YamlFile::read);
    ScheduledJob job = ScheduledJob.of(file, root);
    job.validate(Job.start(session), target);
    Cron cron =
        given
            .or(() -> root.flatMap(node -> node.find("schedule")).map(Cron::read))
            .orElseThrow(
                () ->
                    new AssayException(
                        target.location()
                            + " has no schedule. Give one with --cron, such as --cron \"0 6 * * *\"."));
    cron.next(session.now());
    Workspace workspace = session.folder().requireWorkspace();
    Json source = new StoredDefinitions(session.folder()).sourceDefinition(target);
    ScheduleEntry entry = new ScheduleEntry(job, source, given.isEmpty(), cron, session.now());
    String name = session.folder().nameOf(target).replaceFirst("^$", ".");
    if (!session.isDryRun()) {
      workspace.put(ScheduleEntry.AREA, name, entry.json());
    }
    return read(workspace, name, entry);
  }

  public void remove(SourceSpec target) {
    List<String> names = schedules().list().stream().map(Schedule::name).toList();
    String name =
        Stream.concat(
                Stream.of(session.folder().nameOf(target), target.location())
                    .filter(names::contains),
                names.stream()
                    .filter(
                        each ->
                            each.matches("(.*/)?" + Pattern.quote(target.location()) + "\\..*")))
            .findFirst()
            .orElseThrow(
                () ->
                    new AssayException(
                        "There is no schedule "
                            + target.location()
                            + "."
                            + Schema.hint(target.location(), names)));
    if (!session.isDryRun()) {
      session.folder().requireWorkspace().remove(ScheduleEntry.AREA, name);
    }
  }

  private static Schedule read(Workspace workspace, String name, ScheduleEntry entry) {
    List<String> problems = new ArrayList<>();
    Optional<Cron> cron = Optional.of(entry.cron());
    try {
      if (entry.followsFile()) {
        Optional<Cron> own =
            YamlFile.read(workspace.project().resolve(name)).find("schedule").map(Cron::read);
        own.ifPresent(found -> found.next(entry.last()));
        cron = own;
      }
    } catch (AssayException e) {
      // It still runs, as it was added, so that the fault is saved and reported.
      problems.add(e.getMessage());
    }
    if (cron.isEmpty()) {
      problems.add("Paused, since the file no longer has a schedule.");
    }
    problems.addAll(
        new AlertStates(Optional.of(workspace))
            .problems(feed -> feed.equals(name) || feed.equals(DatedNames.feedOf(name))));
    return new Schedule(
        name,
        entry.job().label(),
        cron.orElse(entry.cron()),
        entry.last(),
        cron.isEmpty(),
        String.join(" ", problems));
  }
}
