package dev.assay.studio.page;

import dev.assay.interactive.RecipeSample;
import dev.assay.recipe.Preview;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.source.SourceSpec;
import dev.assay.studio.form.Correction;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.web.Passwords;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.Task;
import dev.assay.studio.work.Tasks;
import dev.assay.suggest.Asker;
import dev.assay.suggest.LanguageModel;
import dev.assay.suggest.Suggestions;
import dev.assay.suggest.step.Suggestion;
import dev.assay.yaml.YamlEdit;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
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
    routes.get("/suggest/column", this::ofColumn);
    routes.post("/suggest/implied", this::ofEdits);
    routes.post("/suggest/ask", this::ofWords);
    routes.post("/suggest/join", this::ofJoin);
  }

  private <R> R onSample(Context request, BiFunction<RecipeSample, YamlEdit, R> work) {
    YamlEdit recipe = backend.recipe(backend.table(request)).yaml();
    return backend.withSample(
        request, "Looking for suggestions", sample -> work.apply(sample, recipe));
  }

  private void ofColumn(Context request) {
    Optional<String> column =
        Optional.of(new Form(request).text("column")).filter(name -> !name.isEmpty());
    List<Suggestion> found =
        onSample(request, RecipeSample::suggestions).stream()
            .filter(each -> column.isEmpty() || each.proposal().column().equals(column))
            .toList();
    String remark =
        found.isEmpty()
            ? "Nothing to suggest. Edit a cell to show what you want, or say it in words."
            : "";
    show(request, column.map(name -> "For " + name).orElse("For the table"), remark, found);
  }

  private void ofEdits(Context request) {
    Form form = new Form(request);
    NavigableMap<Integer, String> edits = new TreeMap<>();
    Json.parse(form.text("edits"))
        .fields()
        .forEach((row, text) -> edits.put(Integer.valueOf(row), text.asText()));
    List<Suggestion> found =
        onSample(request, (sample, recipe) -> sample.implied(recipe, form.text("column"), edits));
    Optional<SingleEdit> single =
        edits.size() == 1 ? Optional.of(single(request, edits.firstEntry())) : Optional.empty();
    String remark =
        found.isEmpty() && single.flatMap(SingleEdit::correction).isEmpty()
            ? "No step gives these cells, so the grid shows them as they are. Edit another, or write the expression."
            : "";
    show(request, "From your " + Figures.plural(edits.size(), "edit"), remark, found, single);
  }

  private SingleEdit single(Context request, Map.Entry<Integer, String> edit) {
    Preview rows =
        onSample(request, (sample, recipe) -> sample.outcome(recipe, OptionalInt.empty()));
    return new SingleEdit(
        rows,
        new Correction(rows, edit.getKey(), new Form(request).text("column")).to(edit.getValue()));
  }

  private void ofWords(Context request) {
    Form form = new Form(request);
    Task task = Tasks.of(request);
    Asker.Request asked =
        new Asker.Request(
            form.required("words"),
            Optional.of(form.text("column")).filter(name -> !name.isEmpty()),
            model.map(real -> new Cancellable(real, task)),
            false);
    Suggestions answer = onSample(request, (sample, recipe) -> sample.ask(recipe, asked));
    show(request, "From your words", answer.origin(), answer.suggestions());
  }

  private record Cancellable(LanguageModel model, Task task) implements LanguageModel {
    @Override
    public String name() {
      return model.name();
    }

    @Override
    public String answer(String prompt) {
      return task.await("Asking " + name(), () -> model.answer(prompt));
    }
  }

  private void ofJoin(Context request) {
    SourceSpec other =
        backend
            .workspace()
            .source(Passwords.requireNone("table", new Form(request).required("table")));
    List<Suggestion> found = onSample(request, (sample, recipe) -> sample.joins(recipe, other));
    show(
        request,
        "Ways to join",
        found.isEmpty() ? "No column shares enough values with that table to be a key." : "",
        found);
  }

  private static void show(Context request, String title, String remark, List<Suggestion> found) {
    show(request, title, remark, found, Optional.empty());
  }

  private static void show(
      Context request,
      String title,
      String remark,
      List<Suggestion> found,
      Optional<SingleEdit> single) {
    Pages.send(
        request,
        "suggestions",
        Map.of(
            "links",
            Links.of(request),
            "title",
            title,
            "remark",
            remark,
            "suggestions",
            found,
            "single",
            single));
  }
}
