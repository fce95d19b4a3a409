package dev.assay.schedule;

import dev.assay.check.ChecksFile;
import dev.assay.connector.StoredDefinitions;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.recipe.Recipe;
import dev.assay.report.Document;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.report.TableColumn;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import dev.assay.session.Session;
import dev.assay.source.SourceSpec;
import dev.assay.sql.tree.Schema;
import dev.assay.workspace.Workspace;
import dev.assay.yaml.Cron;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlNode;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The schedules of a workspace. A file's own {@code schedule} is read afresh each time, so an edit
 * takes effect.
 */
public record Schedules(List<Schedule> list) implements Report {
  static final String AREA = "schedules";

  public static Schedules of(Session session) {
    return new Schedules(
        session.folder().workspace().stream()
            .flatMap(
                workspace ->
                    workspace.entries(AREA).entrySet().stream()
                        .map(entry -> read(workspace, entry.getKey(), entry.getValue())))
            .toList());
  }

  /**
   * Schedules a recipe, a checks file, or the profile of a source. Without a cron, the file's own
   * is used.
   */
  public static Schedule add(Session session, SourceSpec target, Optional<Cron> given) {
    Path file = target.base().resolve(target.location());
    Optional<YamlNode> root =
        Optional.of(file)
            .filter(path -> path.toString().matches("(?i).*\\.ya?ml"))
            .map(session.folder()::allow)
            .map(YamlFile::read);
    String job =
        root.map(node -> node.has("steps") || node.has("destination") ? "run" : "check")
            .orElse("profile");
    if (job.equals("run")) {
      Recipe.read(Job.start(session), file, Optional.empty());
    } else if (job.equals("check")) {
      ChecksFile.read(Job.start(session), file);
    } else {
      Job opening = Job.start(session);
      opening.read(() -> opening.catalog().open(target));
    }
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
    Json stored =
        Json.object()
            .put("job", job)
            .put("source", new StoredDefinitions(session.folder()).sourceDefinition(target))
            .put("follows_file", given.isEmpty())
            .put("cron", cron.expression())
            .put("timezone", cron.zone().getId())
            .putIfPresent("webhook", cron.webhook().orElse(null))
            .put("last", session.now());
    if (!session.isDryRun()) {
      workspace.put(AREA, session.folder().nameOf(target), stored);
    }
    return read(workspace, session.folder().nameOf(target), stored);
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
      session.folder().requireWorkspace().remove(AREA, name);
    }
  }

  private static Schedule read(Workspace workspace, String name, Json stored) {
    Cron cron =
        Cron.of(
            stored.get("cron").asText(),
            stored.get("timezone").asText(),
            Optional.ofNullable(stored.get("webhook").textOrNull()));
    Instant last = Instant.parse(stored.get("last").asText());
    try {
      Cron current =
          stored.get("follows_file").asBoolean()
              ? YamlFile.read(workspace.project().resolve(name))
                  .find("schedule")
                  .map(Cron::read)
                  .orElse(cron)
              : cron;
      current.next(last);
      return new Schedule(name, stored.get("job").asText(), current, last, stored, "");
    } catch (AssayException e) {
      return new Schedule(name, stored.get("job").asText(), cron, last, stored, e.getMessage());
    }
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
                LocalDateTime.ofInstant(each.next(), each.cron().zone())
                        .toString()
                        .replace('T', ' ')
                    + " "
                    + each.cron().zone(),
                Text.of(Tone.BAD, each.problem())));
    return page.build();
  }
}
