package dev.assay.studio.page;

import dev.assay.error.AssayException;
import dev.assay.interactive.StepSummary;
import dev.assay.recipe.Preview;
import dev.assay.studio.form.ItemForm;
import dev.assay.studio.form.Items;
import dev.assay.studio.form.Patch;
import dev.assay.studio.form.StepForms;
import dev.assay.studio.form.Submission;
import dev.assay.studio.form.SuggestedStep;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.Tasks;
import dev.assay.studio.work.TextFile;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlNode;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * The list of steps, and the form that adds or changes one. A step need only work after those
 * before it, if they work, so that a recipe with several mistakes can be repaired in any order.
 */
public final class StepRoutes {
  private static final List<String> STEPS = List.of("steps");

  /** The file that a step's form would give. A new step has no number. */
  private record Typed(YamlEdit recipe, Submission form, OptionalInt number) {}

  private final Backend backend;

  public StepRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get("/steps", this::list);
    routes.post("/steps/form", this::form);
    routes.post(
        "/steps/check",
        request ->
            Pages.sendText(
                request, PreviewGrid.effect(tried(request, typed(request, file(request))))));
    routes.post(
        "/steps/preview",
        request ->
            Pages.send(request, PreviewGrid.of(tried(request, typed(request, file(request))))));
    routes.post("/steps/save", this::save);
    routes.post("/steps/move", this::move);
  }

  private TextFile file(Context request) {
    return backend.recipe(backend.table(request));
  }

  private void list(Context request) {
    TextFile file = file(request);
    List<StepSummary> steps = List.of();
    List<String> identities = List.of();
    String problem = "";
    try {
      file.yaml().root().requireVersion();
      identities = identities(file.yaml()).stream().map(Items::version).toList();
      steps = StepSummary.listIn(file.yaml());
    } catch (AssayException e) {
      problem = backend.problems().words(e);
    }
    Pages.send(
        request,
        "steps",
        Map.of(
            "bar",
            FileBar.of(backend, file, "recipe"),
            "links",
            Links.of(request),
            "steps",
            steps,
            "identities",
            identities,
            "problem",
            problem));
  }

  private static Map<String, Object> stepAt(YamlEdit recipe, OptionalInt number) {
    return number.isEmpty() ? Map.of() : Items.at(recipe, List.of("steps", number.getAsInt() - 1));
  }

  /**
   * What an open form knows each step by, wherever it moves: its content, and which of how many
   * equal ones it is.
   */
  private static List<Map<String, Object>> identities(YamlEdit recipe) {
    List<Object> steps =
        recipe.find(STEPS).map(YamlNode::rewritable).orElse(null) instanceof List<?> items
            ? List.copyOf(items)
            : List.of();
    List<Map<String, Object>> identities = new ArrayList<>();
    for (Object step : steps) {
      int before = Collections.frequency(steps.subList(0, identities.size()), step);
      identities.add(Map.of(before + " of " + Collections.frequency(steps, step), step));
    }
    return identities;
  }

  private static Map<String, Object> identityAt(YamlEdit recipe, OptionalInt number) {
    List<Map<String, Object>> all = identities(recipe);
    int index = number.orElse(0) - 1;
    return index >= 0 && index < all.size() ? all.get(index) : Map.of();
  }

  /** The columns that a step meets, or those of the source if an earlier step fails. */
  private List<String> columnsBefore(Context request, YamlEdit recipe, OptionalInt number) {
    OptionalInt before = number.stream().map(step -> step - 1).findFirst();
    try {
      return backend.withSample(
          request, "Reading the columns", sample -> sample.columnsAfter(recipe, before));
    } catch (AssayException e) {
      return backend.columns(request);
    }
  }

  /** The form of a saved step, a new one or a suggested one. */
  private void form(Context request) {
    Form form = new Form(request);
    OptionalInt number = form.number("number");
    YamlEdit recipe = (number.isPresent() ? file(request).requireSeen(form) : file(request)).yaml();
    Map<String, Object> old = stepAt(recipe, number);
    List<String> columns = columnsBefore(request, recipe, number);
    ItemForm shown =
        form.has("new")
            ? StepForms.blank(form.text("new"), form.text("column"), columns)
            : ItemForm.of(StepForms.ALL, number.isPresent() ? old : SuggestedStep.read(form));
    Pages.send(
        request,
        "stepForm",
        Map.of(
            "links",
            Links.of(request),
            "form",
            shown,
            "columns",
            columns,
            "number",
            number.orElse(0),
            "was",
            Items.version(identityAt(recipe, number))));
  }

  private Typed typed(Context request, TextFile file) {
    Form form = new Form(request);
    OptionalInt number = form.number("number");
    YamlEdit saved = file.yaml();
    if (number.isPresent()) {
      Items.requireSeen(identityAt(saved, number), form);
    }
    Map<String, Object> old = stepAt(saved, number);
    Submission typed =
        new Submission(
            form,
            StepForms.ALL,
            old,
            Stream.concat(
                    columnsBefore(request, saved, number).stream(),
                    backend.columnsOfOther(request, file, "item.join.with").stream())
                .toList());
    Map<String, Object> step = form.has("suggested") ? SuggestedStep.read(form) : typed.item();
    YamlEdit recipe =
        number.isEmpty()
            ? saved.append(STEPS, step)
            : Patch.of(saved, List.of("steps", number.getAsInt() - 1), old, step, List.of());
    return new Typed(recipe, typed, number);
  }

  private Preview tried(Context request, Typed step) {
    return step.form().trying(step.recipe(), () -> preview(request, step.recipe(), step.number()));
  }

  private Preview preview(Context request, YamlEdit recipe, OptionalInt step) {
    return backend.withSample(request, "Trying the steps", sample -> sample.preview(recipe, step));
  }

  private boolean followsAFailure(Context request, Typed step) {
    try {
      step.number()
          .ifPresent(number -> preview(request, step.recipe(), OptionalInt.of(number - 1)));
      return false;
    } catch (AssayException earlier) {
      return !Tasks.of(request).isCancelled();
    }
  }

  private void save(Context request) {
    Form form = new Form(request);
    TextFile file = file(request).requireSeen(form);
    Typed step = typed(request, file);
    String remark = remarkOn(request, step);
    int number = step.number().orElseGet(() -> StepSummary.listIn(step.recipe()).size());
    String verb = form.has("number") ? "change " : "add ";
    backend.save(request, file, step.recipe(), verb + named(step.recipe(), number));
    Pages.saved(request, remark).status(HttpStatus.NO_CONTENT);
  }

  /** What the user should hear of a step that may be saved. Any other is refused. */
  private String remarkOn(Context request, Typed step) {
    try {
      Preview preview = tried(request, step);
      return preview.turnedToText().isEmpty() ? "" : PreviewGrid.turnedToText(preview) + ".";
    } catch (AssayException e) {
      if (followsAFailure(request, step)) {
        return "Saved, but not tried, since an earlier step fails.";
      }
      throw e;
    }
  }

  /** To another place, or with none out of the recipe. Later steps may then fail, and say so. */
  private void move(Context request) {
    Form form = new Form(request);
    TextFile file = file(request).requireSeen(form);
    int number = form.number("number").orElseThrow();
    OptionalInt to = form.number("to");
    YamlEdit before = file.yaml();
    YamlEdit after =
        to.isEmpty()
            ? before.delete(STEPS, number - 1)
            : before.move(STEPS, number - 1, to.getAsInt() - 1);
    backend.save(
        request, file, after, (to.isEmpty() ? "delete " : "move ") + named(before, number));
    Pages.saved(request, "").status(HttpStatus.NO_CONTENT);
  }

  private static String named(YamlEdit recipe, int number) {
    return "step " + number + ", " + StepSummary.listIn(recipe).get(number - 1).verb();
  }
}
