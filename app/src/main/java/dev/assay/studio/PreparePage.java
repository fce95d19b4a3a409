package dev.assay.studio;

import dev.assay.destination.Destination;
import dev.assay.engine.Capability;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.recipe.Preview;
import dev.assay.recipe.Recipe;
import dev.assay.recipe.RecipeCompiler;
import dev.assay.recipe.Runner;
import dev.assay.recipe.step.Step;
import dev.assay.report.Document;
import dev.assay.session.Session;
import dev.assay.sql.tree.Catalog;
import dev.assay.yaml.YamlEdit;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The recipe: its steps, and the sample after each. */
final class PreparePage {
  private static final List<String> STEPS = List.of("steps");
  private final Desk desk;
  private final AtomicReference<@Nullable Session> counting = new AtomicReference<>();

  PreparePage(Desk desk) {
    this.desk = desk;
  }

  void addTo(RoutesConfig routes) {
    routes.get(
        "/prepare",
        request -> Pages.send(request, "preparePage", Map.of("subject", desk.subject(request))));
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
    Subject subject = desk.subject(request);
    Form form = new Form(request);
    YamlEdit saved = desk.recipe(subject);
    boolean trying = form.has("verb") || form.has("step");
    return tried(subject, trying ? withStep(saved, form) : saved, form.number("number"));
  }

  /**
   * The user is looking at the step, and not at the file, so a mistake is told without its place.
   */
  private Preview tried(Subject subject, YamlEdit recipe, OptionalInt step) {
    try {
      return desk.withBench(
          subject,
          recipe,
          (bench, read) ->
              bench.preview(
                  read, Math.min(step.orElse(Integer.MAX_VALUE), read.pipeline().steps().size())));
    } catch (AssayException e) {
      throw recipe.text().equals(desk.recipe(subject).text())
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
    Subject subject = desk.subject(request);
    Form form = new Form(request);
    YamlEdit before = Edits.requireSeen(desk.recipe(subject), form);
    int index = form.number("number").orElse(0) - 1;
    switch (form.text("action")) {
      case "undo" -> desk.edits.undo(before);
      case "redo" -> desk.edits.redo(before);
      case "delete" -> save(subject, before, before.delete(STEPS, index));
      case "up" -> save(subject, before, before.move(STEPS, index, index - 1));
      case "down" -> save(subject, before, before.move(STEPS, index, index + 1));
      default -> save(subject, before, withStep(before, form));
    }
    request.header("HX-Trigger", "recipe-changed").status(204);
  }

  private void save(Subject subject, YamlEdit before, YamlEdit after) {
    tried(subject, after, OptionalInt.empty());
    desk.edits.save(before, after);
  }

  private void steps(Context request) {
    Subject subject = desk.subject(request);
    YamlEdit recipe = desk.recipe(subject);
    Pages.send(
        request,
        "steps",
        Map.of(
            "subject",
            subject,
            "steps",
            stepsOf(recipe),
            "version",
            Edits.version(recipe),
            "canUndo",
            desk.edits.canUndo(recipe),
            "canRedo",
            desk.edits.canRedo(recipe)));
  }

  private List<Step> stepsOf(YamlEdit recipe) {
    return recipe.root().find("steps").stream()
        .flatMap(steps -> steps.items().stream())
        .map(step -> Step.read(step, Catalog.EMPTY))
        .toList();
  }

  /**
   * A newer recipe ends the count of the one before. Remote engines count only when asked, since it
   * may be billed.
   */
  private void counts(Context request) {
    Subject subject = desk.subject(request);
    try (Session session = desk.newSession()) {
      Optional.ofNullable(counting.getAndSet(session)).ifPresent(last -> last.engines().cancel());
      try {
        Job job = Job.start(session);
        Recipe recipe = Recipe.of(job, desk.recipe(subject).root(), Optional.empty());
        boolean counted =
            session.engines().current().can(Capability.CHEAP_QUERIES)
                || new Form(request).has("asked");
        Pages.send(
            request,
            "counts",
            Map.of(
                "accounts",
                counted ? new Runner(job).count(recipe) : List.of(),
                "links",
                subject.links()));
      } finally {
        counting.compareAndSet(session, null);
      }
    }
  }

  private void view(Context request) {
    Subject subject = desk.subject(request);
    YamlEdit recipe = desk.recipe(subject);
    switch (new Form(request).text("view")) {
      case "schema" ->
          Pages.send(
              request,
              "schema",
              Map.of(
                  "links",
                  subject.links(),
                  "preview",
                  tried(subject, recipe, OptionalInt.empty())));
      case "graph" ->
          Pages.send(
              request,
              "graph",
              Map.of(
                  "source",
                  subject.source().location(),
                  "steps",
                  stepsOf(recipe),
                  "destination",
                  recipe
                      .root()
                      .find("destination")
                      .map(node -> Destination.read(node).name())
                      .orElse("No destination yet")));
      default -> {
        try (Session session = desk.newSession()) {
          Job job = Job.start(session);
          Pages.send(
              request,
              "document",
              Map.of(
                  "document",
                  Document.builder()
                      .code(
                          "sql",
                          RecipeCompiler.compile(
                              job,
                              Recipe.of(job, recipe.root(), Optional.empty()),
                              RecipeCompiler.Target.BIGQUERY))
                      .build()));
        }
      }
    }
  }
}
