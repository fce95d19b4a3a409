package dev.assay.studio.page;

import dev.assay.interactive.Expressions;
import dev.assay.interactive.RecipeSample;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.studio.form.StepForm;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Pages;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.OpenTable;
import dev.assay.suggest.Asker;
import dev.assay.suggest.LanguageModel;
import dev.assay.suggest.Suggestions;
import dev.assay.suggest.step.Suggestion;
import dev.assay.yaml.YamlEdit;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** Steps on offer: for a column, from edited cells, from words, and for a join. */
public final class SuggestionRoutes {
  private final Backend backend;
  private final Optional<LanguageModel> model;

  public SuggestionRoutes(Backend backend, Optional<LanguageModel> model) {
    this.backend = backend;
    this.model = model;
  }

  public void addTo(RoutesConfig routes) {
    routes.get("/prepare/suggestions", this::ofColumn);
    routes.post("/prepare/implied", this::ofEdits);
    routes.post("/prepare/ask", this::ofWords);
    routes.post(
        "/prepare/join",
        request ->
            show(
                request,
                "Ways to join",
                "No column shares enough values with that table to be a key.",
                onBench(
                    request,
                    (bench, recipe) ->
                        bench.joins(
                            recipe,
                            backend.workspace().source(new Form(request).required("table"))))));
    routes.post("/prepare/editor", this::editor);
  }

  private <R> R onBench(Context request, BiFunction<RecipeSample, YamlEdit, R> work) {
    YamlEdit recipe = backend.recipe(backend.table(request)).yaml();
    return backend.withSample(
        request, "Looking for suggestions", sample -> work.apply(sample, recipe));
  }

  private void ofColumn(Context request) {
    Optional<String> column =
        Optional.of(new Form(request).text("column")).filter(name -> !name.isEmpty());
    List<Suggestion> all = onBench(request, RecipeSample::suggestions);
    show(
        request,
        column.map(name -> "For " + name).orElse("For the table"),
        "Nothing to suggest. Edit a cell to show what you want, or say it in words.",
        all.stream()
            .filter(each -> column.isEmpty() || each.proposal().column().equals(column))
            .toList());
  }

  private void ofEdits(Context request) {
    Form form = new Form(request);
    Map<Integer, String> edits = new TreeMap<>();
    Json.parse(form.text("edits"))
        .fields()
        .forEach((row, text) -> edits.put(Integer.valueOf(row), text.asText()));
    show(
        request,
        "From your " + Figures.plural(edits.size(), "edit"),
        "No transformation gives these cells. Edit another, or write the expression.",
        onBench(request, (bench, recipe) -> bench.implied(recipe, form.text("column"), edits)));
  }

  private void ofWords(Context request) {
    Form form = new Form(request);
    Suggestions answer =
        onBench(
            request,
            (bench, recipe) ->
                bench.ask(
                    recipe,
                    new Asker.Request(
                        form.required("words"), form.optional("column"), model, false)));
    Pages.send(
        request,
        "suggestions",
        Map.of(
            "links",
            backend.table(request).links(),
            "title",
            "From your words",
            "remark",
            answer.origin(),
            "suggestions",
            answer.suggestions()));
  }

  private void show(Context request, String title, String ifNone, List<Suggestion> suggestions) {
    Pages.send(
        request,
        "suggestions",
        Map.of(
            "links",
            backend.table(request).links(),
            "title",
            title,
            "remark",
            suggestions.isEmpty() ? ifNone : "",
            "suggestions",
            suggestions));
  }

  /** The editor, on a suggested step, a saved one or a new one. */
  private void editor(Context request) {
    OpenTable table = backend.table(request);
    Form form = new Form(request);
    OptionalInt number = form.number("number");
    String column = form.text("column");
    StepForm step =
        number.isPresent()
            ? StepForm.of(
                (Map<?, ?>)
                    backend
                        .recipe(table)
                        .requireSeen(form)
                        .yaml()
                        .root()
                        .get("steps")
                        .items()
                        .get(number.getAsInt() - 1)
                        .rewritable())
            : form.has("new")
                ? new StepForm(
                    form.text("new"),
                    column,
                    column.isEmpty() ? "" : Expressions.column(column),
                    "",
                    "")
                : StepForm.of(StepForm.read(form));
    Pages.send(
        request,
        "editor",
        Map.of("links", table.links(), "step", step, "number", number.orElse(0)));
  }
}
