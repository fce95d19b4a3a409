package dev.assay.studio.page;

import dev.assay.error.AssayException;
import dev.assay.interactive.RecipeSample;
import dev.assay.interactive.StepSummary;
import dev.assay.recipe.Preview;
import dev.assay.report.Document;
import dev.assay.source.SourceSpec;
import dev.assay.studio.form.StepForm;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Pages;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.OpenTable;
import dev.assay.studio.work.TextFile;
import dev.assay.yaml.YamlEdit;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** The recipe: its steps, and the sample after each. */
public final class PrepareRoutes {
  private static final List<String> STEPS = List.of("steps");
  private final Backend backend;

  public PrepareRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get(
        "/prepare",
        request -> Pages.send(request, "preparePage", Map.of("table", backend.table(request))));
    routes.post(
        "/prepare/grid",
        request ->
            request
                .contentType("application/json; charset=utf-8")
                .result(Charts.grid(preview(request)).toString()));
    routes.post(
        "/prepare/check",
        request ->
            request
                .contentType("text/plain; charset=utf-8")
                .result(Charts.effect(preview(request))));
    routes.get("/prepare/steps", this::steps);
    routes.get("/prepare/counts", this::counts);
    routes.get("/prepare/view", this::view);
    routes.post("/prepare/edit", this::edit);
  }

  /** The sample after the step that is being tried, or else after a saved one. */
  private Preview preview(Context request) {
    OpenTable table = backend.table(request);
    Form form = new Form(request);
    YamlEdit saved = backend.recipe(table).yaml();
    boolean trying = form.has("verb") || form.has("step");
    return tried(request, trying ? withStep(saved, form) : saved, form.number("number"));
  }

  /**
   * The user is looking at the step, and not at the file, so a mistake is told without its place.
   */
  private Preview tried(Context request, YamlEdit recipe, OptionalInt step) {
    try {
      return backend.withSample(
          request, "Trying the steps", sample -> sample.preview(recipe, step));
    } catch (AssayException e) {
      throw recipe.text().equals(backend.recipe(backend.table(request)).text())
          ? e
          : new AssayException(e.problem(), e);
    }
  }

  private static YamlEdit withStep(YamlEdit recipe, Form form) {
    OptionalInt number = form.number("number");
    return number.isPresent()
        ? recipe.replace(STEPS, number.getAsInt() - 1, StepForm.read(form))
        : recipe.append(STEPS, StepForm.read(form));
  }

  private void edit(Context request) {
    OpenTable table = backend.table(request);
    Form form = new Form(request);
    TextFile file = backend.recipe(table).requireSeen(form);
    YamlEdit before = file.yaml();
    int index = form.number("number").orElse(0) - 1;
    switch (form.text("action")) {
      case "undo" -> backend.edits().undo(file);
      case "redo" -> backend.edits().redo(file);
      case "delete" -> save(request, file, before.delete(STEPS, index));
      case "up" -> save(request, file, before.move(STEPS, index, index - 1));
      case "down" -> save(request, file, before.move(STEPS, index, index + 1));
      default -> save(request, file, withStep(before, form));
    }
    request.header("HX-Trigger", "recipe-changed").status(204);
  }

  private void save(Context request, TextFile before, YamlEdit after) {
    tried(request, after, OptionalInt.empty());
    backend.edits().save(before, after, "change the steps");
  }

  private void steps(Context request) {
    OpenTable table = backend.table(request);
    TextFile recipe = backend.recipe(table);
    Pages.send(
        request,
        "steps",
        Map.of(
            "table",
            table,
            "steps",
            StepSummary.listIn(recipe.yaml()),
            "version",
            recipe.version(),
            "canUndo",
            backend.edits().undoable(recipe).isPresent(),
            "canRedo",
            backend.edits().redoable(recipe).isPresent()));
  }

  /** Remote engines count only when asked, since it may be billed. */
  private void counts(Context request) {
    OpenTable table = backend.table(request);
    YamlEdit recipe = backend.recipe(table).yaml();
    boolean counted =
        new Form(request).has("asked")
            || backend.withSample(request, "Counting", RecipeSample::countsCheaply);
    Pages.send(
        request,
        "counts",
        Map.of(
            "accounts",
            counted
                ? backend.job(request, "Counting on all rows", assay -> assay.count(recipe))
                : List.of(),
            "links",
            table.links()));
  }

  private void view(Context request) {
    OpenTable table = backend.table(request);
    YamlEdit recipe = backend.recipe(table).yaml();
    switch (new Form(request).text("view")) {
      case "schema" ->
          Pages.send(
              request,
              "schema",
              Map.of(
                  "links", table.links(), "preview", tried(request, recipe, OptionalInt.empty())));
      case "graph" ->
          Pages.send(
              request,
              "graph",
              Map.of(
                  "source",
                  table.source().location(),
                  "steps",
                  StepSummary.listIn(recipe),
                  "destination",
                  backend
                      .withSample(
                          request, "Reading the recipe", sample -> sample.destination(recipe))
                      .map(SourceSpec::location)
                      .orElse("No destination yet")));
      default ->
          Pages.send(
              request,
              "document",
              Map.of(
                  "document",
                  Document.builder()
                      .code(
                          "sql",
                          backend.withSample(request, "Compiling", sample -> sample.sql(recipe)))
                      .build()));
    }
  }
}
