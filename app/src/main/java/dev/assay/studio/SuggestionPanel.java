package dev.assay.studio;

import dev.assay.recipe.Recipe;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.sql.Sql;
import dev.assay.suggest.Asker;
import dev.assay.suggest.LanguageModel;
import dev.assay.suggest.SampleSuggester;
import dev.assay.suggest.Suggestions;
import dev.assay.suggest.step.Suggestion;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.BiFunction;

/** Steps on offer: for a column, from edited cells, from words, and for a join. */
final class SuggestionPanel {
  private final Desk desk;
  private final Optional<LanguageModel> model;

  SuggestionPanel(Desk desk, Optional<LanguageModel> model) {
    this.desk = desk;
    this.model = model;
  }

  void addTo(RoutesConfig routes) {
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
                            desk.files.folder().spec(new Form(request).required("table"))))));
    routes.post("/prepare/editor", this::editor);
  }

  private <R> R onBench(Context request, BiFunction<SampleSuggester, Recipe, R> work) {
    Subject subject = desk.subject(request);
    return desk.withBench(subject, desk.recipe(subject), work);
  }

  private void ofColumn(Context request) {
    Optional<String> column =
        Optional.of(new Form(request).text("column")).filter(name -> !name.isEmpty());
    List<Suggestion> all = onBench(request, SampleSuggester::suggestions);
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
            desk.subject(request).links(),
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
            desk.subject(request).links(),
            "title",
            title,
            "remark",
            suggestions.isEmpty() ? ifNone : "",
            "suggestions",
            suggestions));
  }

  /** The editor, on a suggested step, a saved one or a new one. */
  private void editor(Context request) {
    Subject subject = desk.subject(request);
    Form form = new Form(request);
    OptionalInt number = form.number("number");
    String column = form.text("column");
    StepForm step =
        number.isPresent()
            ? StepForm.of(
                (Map<?, ?>)
                    Edits.requireSeen(desk.recipe(subject), form)
                        .root()
                        .get("steps")
                        .items()
                        .get(number.getAsInt() - 1)
                        .rewritable())
            : form.has("new")
                ? new StepForm(
                    form.text("new"),
                    column,
                    column.isEmpty() ? "" : Sql.text(Sql.column(column)),
                    "",
                    "")
                : StepForm.of(StepForm.read(form));
    Pages.send(
        request,
        "editor",
        Map.of("links", subject.links(), "step", step, "number", number.orElse(0)));
  }
}
