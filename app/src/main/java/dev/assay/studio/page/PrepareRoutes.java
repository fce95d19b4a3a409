package dev.assay.studio.page;

import dev.assay.error.AssayException;
import dev.assay.interactive.RecipeCounts;
import dev.assay.interactive.StepSummary;
import dev.assay.recipe.Preview;
import dev.assay.report.Document;
import dev.assay.report.Json;
import dev.assay.source.SourceSpec;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.web.Passwords;
import dev.assay.studio.web.Remedies;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.Tasks;
import dev.assay.yaml.YamlEdit;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The recipe's result: on the sample as a grid, schema, graph or SQL, and counted on all rows. */
public final class PrepareRoutes {
  private final Backend backend;

  public PrepareRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get(
        "/prepare",
        request ->
            Pages.send(request, "preparePage", Map.of("head", PageHead.of(backend, request))));
    routes.get("/prepare/grid", this::grid);
    routes.get("/prepare/counts", this::counts);
    routes.get(
        "/prepare/rejected",
        request ->
            backend.withCounts(
                request,
                counts ->
                    RowsView.send(request, "The rows that a run would reject", counts.rejected())));
    routes.get(
        "/prepare/schema",
        request ->
            Pages.send(
                request,
                "schema",
                Map.of("links", Links.of(request), "preview", outcome(request))));
    routes.get("/prepare/graph", this::graph);
    routes.get("/prepare/sql", this::sql);
  }

  private YamlEdit recipe(Context request) {
    return backend.recipe(backend.table(request)).yaml();
  }

  private Preview outcome(Context request) {
    YamlEdit recipe = recipe(request);
    return backend.withSample(
        request, "Trying the steps", sample -> sample.outcome(recipe, OptionalInt.empty()));
  }

  /** The sample after a saved step. If a step fails, it is that before it, with the failure. */
  private void grid(Context request) {
    int wanted =
        new Form(request)
            .number("number")
            .orElseGet(() -> StepSummary.listIn(recipe(request)).size());
    String problem = "";
    for (int step = wanted; ; step--) {
      try {
        Pages.send(request, gridAfter(request, OptionalInt.of(step)).put("problem", problem));
        return;
      } catch (AssayException e) {
        if (step == 0 || Tasks.of(request).isCancelled()) {
          throw e;
        }
        problem = backend.problems().plain(Remedies.problem(e));
      }
    }
  }

  private Json gridAfter(Context request, OptionalInt step) {
    boolean inspected = new Form(request).has("number");
    YamlEdit recipe = recipe(request);
    return backend.withSample(
        request,
        "Trying the steps",
        sample ->
            PreviewGrid.of(inspected ? sample.preview(recipe, step) : sample.outcome(recipe, step))
                .put(
                    "notices",
                    sample.notices(recipe, step).stream().map(backend.problems()::plain).toList()));
  }

  private void counts(Context request) {
    Links links = Links.of(request);
    if (new Form(request).has("asked") || backend.countsUnasked(request)) {
      backend.handles().forgetPerishable(backend.table(request).recipe());
      YamlEdit recipe = recipe(request);
      RecipeCounts counts = backend.withCounts(request, found -> found);
      if (backend.withSample(
          request, "Reading the types of all rows", sample -> sample.learnFrom(counts, recipe))) {
        request.header("HX-Trigger", "types-changed");
      }
      Pages.send(request, "counts", Map.of("counts", counts, "links", links));
    } else {
      Pages.send(request, "askToCount", Map.of("links", links));
    }
  }

  private void graph(Context request) {
    YamlEdit recipe = recipe(request);
    Optional<SourceSpec> destination =
        backend.job(
            request,
            "Reading the recipe",
            assay -> assay.interactive().trial(recipe).destination());
    Pages.send(
        request,
        "graph",
        Map.of(
            "source", backend.table(request).source().location(),
            "steps", StepSummary.listIn(recipe),
            "destination", destination.map(SourceSpec::location).orElse("No destination yet")));
  }

  private void sql(Context request) {
    YamlEdit recipe = recipe(request);
    String sql = backend.withSample(request, "Compiling", sample -> sample.sql(recipe));
    Pages.send(
        request,
        "document",
        Map.of("document", Document.builder().code("sql", Passwords.hide(sql)).build()));
  }
}
