package dev.assay.studio.page;

import dev.assay.error.AssayException;
import dev.assay.source.SourceSpec;
import dev.assay.studio.form.FileForms;
import dev.assay.studio.form.ItemForm;
import dev.assay.studio.form.Items;
import dev.assay.studio.form.Patch;
import dev.assay.studio.form.Submission;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.web.Refusal;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.TextFile;
import dev.assay.yaml.YamlEdit;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The Run page's forms: where the recipe writes, and when. Running saves what the form shows. */
public final class DestinationRoutes {
  private static final List<String> SCHEDULE = List.of("schedule");
  private final Backend backend;
  private final Overwrites overwrites;

  public DestinationRoutes(Backend backend) {
    this.backend = backend;
    overwrites = new Overwrites(backend);
  }

  public void addTo(RoutesConfig routes) {
    routes.get("/run", this::page);
    routes.post("/run/destination", this::saveDestination);
    routes.get("/run/schedule", this::scheduleState);
    routes.post("/run/schedule", this::saveSchedule);
    routes.post("/run/unschedule", this::removeSchedule);
  }

  private TextFile file(Context request) {
    return backend.recipe(backend.table(request));
  }

  private void page(Context request) {
    TextFile file = file(request);
    YamlEdit recipe;
    try {
      recipe = file.yaml();
      recipe.root().requireVersion();
    } catch (AssayException broken) {
      request.redirect(Links.of(request).to("/prepare"));
      return;
    }
    Pages.send(
        request,
        "runPage",
        Map.of(
            "head",
            PageHead.of(backend, request),
            "file",
            file,
            "registered",
            overwrites.scheduleOf(file),
            "name",
            backend.files().relative(file.path()),
            "destination",
            ItemForm.of(FileForms.DESTINATION, FileForms.destination(recipe)),
            "schedule",
            recipe.root().has("schedule")
                ? ItemForm.of(FileForms.SCHEDULE, Items.only(recipe, SCHEDULE))
                : ItemForm.blank(FileForms.SCHEDULE, "schedule", Map.of())));
  }

  private void saveDestination(Context request) {
    Form form = new Form(request);
    TextFile file = file(request).requireSeen(form);
    YamlEdit before = file.yaml();
    Map<String, Object> old = FileForms.destination(before);
    Submission typed = new Submission(form, FileForms.DESTINATION, old, List.of());
    Map<String, Object> item = typed.item();
    Map<String, Object> destination = Items.copy(item.getOrDefault("destination", ""));
    requireOnePlace(destination);
    requireWhatTheModeNeeds(destination);
    YamlEdit after =
        item.equals(old)
            ? before
            : Patch.of(
                before,
                List.of(),
                FileForms.destinationAsWritten(before),
                item,
                List.of("schedule", "notify"));
    boolean runs = form.has("run");
    validate(request, typed, after, runs || overwrites.isScheduled(file));
    backend.save(request, file, after, "change the destination");
    if (runs) {
      String version = file(request).version();
      Pages.send(
          Pages.saved(request, ""),
          "runStart",
          Map.of("address", Links.of(request).to("/run/start", "saved", version)));
    } else {
      Pages.saved(request, "Saved the destination.").status(HttpStatus.NO_CONTENT);
    }
  }

  private static void requireWhatTheModeNeeds(Map<String, Object> destination) {
    Object mode = destination.getOrDefault("mode", "");
    if (mode.equals("merge") && !destination.containsKey("key")) {
      throw Refusal.of("item.destination.key", "A merge needs a key.");
    }
    if (mode.equals("incremental") && !destination.containsKey("column")) {
      throw Refusal.of("item.destination.column", "Name the column that rises with each load.");
    }
    if (mode.equals("view") && destination.containsKey("path")) {
      throw Refusal.of("item.destination.path", "A view is not a file. Name it under “Or table”.");
    }
  }

  private static void requireOnePlace(Map<String, Object> destination) {
    if (destination.containsKey("path") == destination.containsKey("table")) {
      throw Refusal.of("item.destination.path", "Name either a file or a table.");
    }
    String table = destination.getOrDefault("table", "").toString();
    if (!SourceSpec.of(table).isAddress()
        && !table.contains("#")
        && table.matches("(?i).*([/\\\\].*|\\.(csv|tsv|parquet|jsonl?|xlsx?))")) {
      throw Refusal.of(
          "item.destination.table", "This is the name of a file. Put it under “File”.");
    }
  }

  private void validate(Context request, Submission typed, YamlEdit recipe, boolean willRun) {
    Optional<String> question =
        typed.trying(
            recipe,
            () -> {
              backend.act(
                  request,
                  "Checking the destination",
                  assay -> assay.interactive().trial(recipe).validateRecipe());
              return willRun ? overwrites.question(request, List.of(recipe)) : Optional.empty();
            });
    question.ifPresent(asked -> new Form(request).confirm(asked, "Replace it"));
  }

  /** What will happen is what the workspace says, and not what the recipe says. */
  private void scheduleState(Context request) {
    TextFile file = file(request);
    Pages.send(
        request,
        "scheduleState",
        Map.of(
            "links", Links.of(request), "file", file, "registered", overwrites.scheduleOf(file)));
  }

  private void saveSchedule(Context request) {
    Form form = new Form(request);
    TextFile file = file(request).requireSeen(form);
    YamlEdit before = file.yaml();
    Map<String, Object> old = Items.only(before, SCHEDULE);
    Submission typed = new Submission(form, FileForms.SCHEDULE, old, List.of());
    YamlEdit after = Patch.of(before, List.of(), old, typed.item(), List.of("notify"));
    if (!before.root().has("destination")) {
      throw new AssayException("Save a destination first.");
    }
    validate(request, typed, after, true);
    backend.save(request, file, after, "set the schedule");
    Pages.saved(request, "Saved the schedule.").status(HttpStatus.NO_CONTENT);
    backend.act(
        request,
        "Scheduling",
        assay ->
            assay.scheduler().add(SourceSpec.of(file.path().toAbsolutePath()), Optional.empty()));
  }

  private void removeSchedule(Context request) {
    TextFile file = file(request).requireSeen(new Form(request));
    backend.save(request, file, file.yaml().remove(SCHEDULE), "remove the schedule");
    if (overwrites.scheduleOf(file).isPresent()) {
      backend.act(
          request,
          "Scheduling",
          assay -> assay.scheduler().remove(SourceSpec.of(file.path().toAbsolutePath())));
    }
    Pages.saved(request, "Removed the schedule.").status(HttpStatus.NO_CONTENT);
  }
}
