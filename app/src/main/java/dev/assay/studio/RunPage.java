package dev.assay.studio;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.destination.Destination;
import dev.assay.destination.ExportFormat;
import dev.assay.engine.Parallel;
import dev.assay.history.Recorder;
import dev.assay.job.Job;
import dev.assay.job.Verifier;
import dev.assay.recipe.Recipe;
import dev.assay.recipe.RunOptions;
import dev.assay.recipe.RunResult;
import dev.assay.schedule.Schedules;
import dev.assay.session.Session;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.workspace.SavedRun;
import dev.assay.yaml.Cron;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlNode;
import dev.assay.yaml.YamlText;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The recipe's destination and schedule, and its runs. */
final class RunPage {
  private static final int MOST_PAST_RUNS = 20;

  private record Running(Session session, CompletableFuture<RunResult> result) {}

  private final Desk desk;
  private final Map<Path, Running> runs = new ConcurrentHashMap<>();

  RunPage(Desk desk) {
    this.desk = desk;
  }

  void addTo(RoutesConfig routes) {
    routes.get("/run", this::page);
    routes.post("/run/start", this::start);
    routes.get("/run/status", this::status);
    routes.post(
        "/run/cancel",
        request -> {
          Optional.ofNullable(runs.get(desk.subject(request).recipe()))
              .ifPresent(run -> run.session().engines().cancel());
          request.status(204);
        });
    routes.post("/run/destination", this::destination);
    routes.post("/run/schedule", this::schedule);
    routes.get(
        "/run/past",
        request -> Pages.send(request, "pastRuns", Map.of("runs", past(desk.subject(request)))));
    routes.get("/run/result", this::result);
    routes.get(
        "/run/recipe",
        request ->
            request
                .contentType("application/yaml; charset=utf-8")
                .header(
                    "Content-Disposition",
                    "attachment; filename*=UTF-8''"
                        + URLEncoder.encode(
                                String.valueOf(desk.subject(request).recipe().getFileName()), UTF_8)
                            .replace("+", "%20"))
                .result(desk.recipe(desk.subject(request)).text()));
  }

  private void page(Context request) {
    Subject subject = desk.subject(request);
    YamlEdit recipe = desk.recipe(subject);
    Map<String, String> fields = new HashMap<>();
    for (String part : List.of("destination", "rejects", "schedule")) {
      recipe
          .root()
          .find(part)
          .ifPresent(
              node -> {
                if (node.isMap()) {
                  node.entries()
                      .forEach(
                          entry ->
                              fields.put(
                                  part + "." + entry.key(),
                                  String.join(", ", entry.value().texts())));
                } else {
                  fields.put(part + (part.equals("schedule") ? ".cron" : ".path"), node.text());
                }
              });
    }
    String next =
        Schedules.of(desk.files).list().stream()
            .filter(each -> each.name().equals(desk.files.folder().nameOf(subject.recipe())))
            .map(
                each ->
                    LocalDateTime.ofInstant(each.next(), each.cron().zone())
                            .toString()
                            .replace('T', ' ')
                        + " "
                        + each.cron().zone())
            .findFirst()
            .orElse("");
    Pages.send(
        request,
        "runPage",
        Map.of(
            "subject", subject, "fields", fields, "version", Edits.version(recipe), "next", next));
  }

  private void destination(Context request) {
    Subject subject = desk.subject(request);
    Form form = new Form(request);
    YamlEdit before = Edits.requireSeen(desk.recipe(subject), form);
    String name = form.required("destination");
    String mode = form.text("mode");
    boolean isFile =
        !name.contains("://") && ExportFormat.named(name.replaceFirst(".*\\.", "")).isPresent();
    Map<String, Object> destination = new LinkedHashMap<>(Map.of(isFile ? "path" : "table", name));
    if (!mode.equals("replace")) {
      destination.put("mode", mode);
    }
    if (mode.equals("merge") || (mode.equals("incremental") && form.optional("key").isPresent())) {
      destination.put("key", List.of(form.required("key").split("\\s*,\\s*")));
    }
    if (mode.equals("incremental")) {
      destination.put("column", form.required("column"));
      form.optional("lookback").ifPresent(lookback -> destination.put("lookback", lookback));
    }
    YamlEdit after = withDestination(before, destination);
    Optional<String> rejects = form.optional("rejects");
    Optional<YamlNode> oldRejects = before.root().find("rejects").filter(YamlNode::isMap);
    after =
        rejects.isEmpty()
            ? after.remove(List.of("rejects"))
            : oldRejects.isPresent()
                ? after.set(
                    List.of("rejects", oldRejects.get().has("table") ? "table" : "path"),
                    rejects.get())
                : after.setBefore(
                    "rejects",
                    new YamlText.Inline(Map.of("path", rejects.get())),
                    List.of("destination"));
    try (Session session = desk.newSession()) {
      Recipe.of(Job.start(session), after.root(), Optional.empty())
          .destination()
          .flatMap(Destination::file)
          .ifPresent(session.folder()::allow);
    }
    desk.edits.save(before, after);
    request.header("HX-Refresh", "true");
  }

  /** Changes one key at a time, so that comments and permissions stay. */
  private static YamlEdit withDestination(YamlEdit recipe, Map<String, Object> destination) {
    Optional<YamlNode> old = recipe.root().find("destination").filter(YamlNode::isMap);
    if (old.isEmpty()) {
      return recipe.setBefore("destination", new YamlText.Inline(destination), List.of("schedule"));
    }
    YamlEdit edited = recipe;
    for (Map.Entry<String, Object> entry : destination.entrySet()) {
      edited = edited.set(List.of("destination", entry.getKey()), entry.getValue());
    }
    for (String key : old.get().keys()) {
      if (!destination.containsKey(key) && !key.startsWith("allow_")) {
        edited = edited.remove(List.of("destination", key));
      }
    }
    return edited;
  }

  private void schedule(Context request) {
    Subject subject = desk.subject(request);
    Form form = new Form(request);
    YamlEdit before = Edits.requireSeen(desk.recipe(subject), form);
    SourceSpec target = SourceSpec.of(subject.recipe().toAbsolutePath());
    try (Session session = desk.newSession()) {
      if (form.has("remove")) {
        desk.edits.save(before, before.remove(List.of("schedule")));
        Schedules.remove(session, target);
      } else {
        Map<String, Object> schedule = new LinkedHashMap<>(Map.of("cron", form.required("cron")));
        Stream.of("timezone", "webhook")
            .forEach(key -> form.optional(key).ifPresent(value -> schedule.put(key, value)));
        YamlEdit after = before.set(List.of("schedule"), new YamlText.Inline(schedule));
        Cron.read(after.root().get("schedule")).next(session.now());
        desk.edits.save(before, after);
        Schedules.add(session, target, Optional.empty());
      }
    }
    request.header("HX-Refresh", "true");
  }

  private void start(Context request) {
    Path recipe = desk.subject(request).recipe();
    desk.files.folder().requireWorkspace();
    runs.compute(
        recipe,
        (file, last) -> {
          if (last != null && !last.result().isDone()) {
            return last;
          }
          Session session = desk.newSession();
          return new Running(
              session,
              Parallel.start(
                  () -> {
                    try (session) {
                      return new Recorder(Job.start(session)).run(file, RunOptions.DEFAULT);
                    }
                  }));
        });
    status(request);
  }

  private void status(Context request) {
    Subject subject = desk.subject(request);
    Running run = runs.get(subject.recipe());
    if (run == null) {
      request.status(204);
    } else if (!run.result().isDone()) {
      Pages.send(
          request,
          "running",
          Map.of("links", subject.links(), "share", run.session().engines().progress()));
    } else {
      request.header("HX-Trigger", "run-ended");
      Pages.send(request, "document", Map.of("document", Parallel.join(run.result()).document()));
    }
  }

  private List<SavedRun> past(Subject subject) {
    return desk
        .files
        .folder()
        .workspace()
        .map(
            workspace ->
                workspace
                    .runs()
                    .latest(desk.files.folder().nameOf(subject.recipe()), MOST_PAST_RUNS))
        .orElse(List.of())
        .stream()
        .sorted(Comparator.comparing(SavedRun::id).reversed())
        .toList();
  }

  private void result(Context request) {
    Destination destination =
        Destination.read(desk.recipe(desk.subject(request)).root().get("destination"));
    try (Session session = desk.newSession()) {
      SourceSpec written =
          destination.file().map(SourceSpec::of).orElse(session.folder().spec(destination.name()));
      Job job = Job.start(session);
      job.read(
          () ->
              Drill.send(
                  request,
                  job,
                  destination.name(),
                  new Verifier(job)
                      .verified(
                          () ->
                              Sql.query(
                                  "SELECT * FROM {0}", job.catalog().open(written).table()))));
    }
  }
}
