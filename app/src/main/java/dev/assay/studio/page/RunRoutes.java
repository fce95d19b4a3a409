package dev.assay.studio.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.destination.ExportFormat;
import dev.assay.source.SourceSpec;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Pages;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.OpenTable;
import dev.assay.studio.work.TextFile;
import dev.assay.workspace.SavedRun;
import dev.assay.yaml.Cron;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlNode;
import dev.assay.yaml.YamlText;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The recipe's destination and schedule, and its runs. */
public final class RunRoutes {
  private static final int MOST_PAST_RUNS = 20;

  private final Backend backend;

  public RunRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get("/run", this::page);
    routes.post("/run/start", this::start);
    routes.post("/run/destination", this::destination);
    routes.post("/run/schedule", this::schedule);
    routes.get(
        "/run/past",
        request -> Pages.send(request, "pastRuns", Map.of("runs", past(backend.table(request)))));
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
                                String.valueOf(backend.table(request).recipe().getFileName()),
                                UTF_8)
                            .replace("+", "%20"))
                .result(backend.recipe(backend.table(request)).text()));
  }

  private void page(Context request) {
    OpenTable table = backend.table(request);
    YamlEdit recipe = backend.recipe(table).yaml();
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
        backend.workspace().schedules().list().stream()
            .filter(each -> each.name().equals(backend.files().nameOf(table.recipe())))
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
            "table",
            table,
            "fields",
            fields,
            "version",
            backend.recipe(table).version(),
            "next",
            next));
  }

  private void destination(Context request) {
    OpenTable table = backend.table(request);
    Form form = new Form(request);
    TextFile file = backend.recipe(table).requireSeen(form);
    YamlEdit before = file.yaml();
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
    YamlEdit edited = after;
    backend
        .withSample(request, "Reading the recipe", sample -> sample.destination(edited))
        .flatMap(backend.files()::pathOf)
        .ifPresent(backend.files()::allow);
    backend.edits().save(file, after, "change the destination");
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
    OpenTable table = backend.table(request);
    Form form = new Form(request);
    TextFile file = backend.recipe(table).requireSeen(form);
    YamlEdit before = file.yaml();
    SourceSpec target = SourceSpec.of(table.recipe().toAbsolutePath());
    backend.act(
        request,
        "Scheduling",
        assay -> {
          if (form.has("remove")) {
            backend.edits().save(file, before.remove(List.of("schedule")), "remove the schedule");
            assay.unschedule(target);
          } else {
            Map<String, Object> schedule =
                new LinkedHashMap<>(Map.of("cron", form.required("cron")));
            Stream.of("timezone", "webhook")
                .forEach(key -> form.optional(key).ifPresent(value -> schedule.put(key, value)));
            YamlEdit after = before.set(List.of("schedule"), new YamlText.Inline(schedule));
            Cron.read(after.root().get("schedule")).next(Instant.now());
            backend.edits().save(file, after, "set the schedule");
            assay.schedule(target, Optional.empty());
          }
        });
    request.header("HX-Refresh", "true");
  }

  private void start(Context request) {
    Path recipe = backend.table(request).recipe();
    backend.files().requireWorkspace();
    request.header("HX-Trigger", "run-ended");
    Pages.send(
        request,
        "document",
        Map.of(
            "document",
            backend.job(request, "Running the recipe", assay -> assay.run(recipe)).document()));
  }

  private List<SavedRun> past(OpenTable table) {
    String name = backend.files().nameOf(table.recipe());
    if (!backend.files().hasWorkspace() || !backend.workspace().feeds().contains(name)) {
      return List.of();
    }
    return backend.workspace().history(Optional.of(name), Optional.empty()).runs().stream()
        .sorted(Comparator.comparing(SavedRun::id).reversed())
        .limit(MOST_PAST_RUNS)
        .toList();
  }

  private void result(Context request) {
    YamlEdit recipe = backend.recipe(backend.table(request)).yaml();
    SourceSpec written =
        backend
            .withSample(request, "Reading the recipe", sample -> sample.destination(recipe))
            .orElseThrow();
    backend.job(
        request,
        "Reading the result",
        assay -> RowsView.send(request, written.location(), assay.rows(written)));
  }
}
