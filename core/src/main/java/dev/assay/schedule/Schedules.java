package dev.assay.schedule;

import dev.assay.alert.AlertStates;
import dev.assay.connector.StoredDefinitions;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.report.Document;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.report.TableColumn;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import dev.assay.session.Session;
import dev.assay.source.SourceSpec;
import dev.assay.sql.tree.Schema;
import dev.assay.workspace.DatedNames;
import dev.assay.workspace.Workspace;
import dev.assay.yaml.Cron;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlNode;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The schedules of a workspace. A file's own {@code schedule} is read afresh each time, so an edit
 * takes effect.
 */
public record Schedules(List<Schedule> list) implements Report {
  public static Schedules of(Session session) {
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
  public static Schedule add(Session session, SourceSpec target, Optional<Cron> given) {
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

  public static void remove(Session session, SourceSpec target) {
    List<String> names = of(session).list().stream().map(Schedule::name).toList();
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

  @Override
  public Json json() {
    return Json.array(list, Schedule::json);
  }

  @Override
  public Document document() {
    if (list.isEmpty()) {
      return Document.builder()
          .paragraph(
              "Nothing is scheduled. Add a recipe, checks file or source with assay schedule add.")
          .build();
    }
    Document.Builder page =
        Document.builder()
            .table(
                TableColumn.cut("name"),
                TableColumn.whole("job"),
                TableColumn.whole("cron"),
                TableColumn.whole("next"),
                TableColumn.text(""));
    list.forEach(
        each ->
            page.row(
                each.name(),
                each.job(),
                each.cron().expression(),
                each.paused()
                    ? ""
                    : LocalDateTime.ofInstant(each.next(), each.cron().zone())
                            .toString()
                            .replace('T', ' ')
                        + " "
                        + each.cron().zone(),
                Text.of(Tone.BAD, each.problem())));
    return page.build();
  }
}
