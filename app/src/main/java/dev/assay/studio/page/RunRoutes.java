package dev.assay.studio.page;

import dev.assay.error.AssayException;
import dev.assay.interactive.FileTrial;
import dev.assay.interactive.RowSet;
import dev.assay.recipe.RunOptions;
import dev.assay.report.Document;
import dev.assay.report.Tone;
import dev.assay.source.SourceSpec;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Pages;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.LongJobs;
import dev.assay.studio.work.Tasks;
import dev.assay.studio.work.TextFile;
import dev.assay.workspace.SavedRun;
import dev.assay.yaml.YamlEdit;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Running the recipe, what it wrote, and its past runs. */
public final class RunRoutes {
  private static final int MOST_PAST_RUNS = 20;

  private record Outcome(Document result, List<String> notices) {}

  private final Backend backend;
  private final LongJobs<Outcome> runs = new LongJobs<>();

  public RunRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.post("/run/start", this::start);
    routes.get(
        "/run/status",
        request ->
            runs.follow(file(request).path(), Tasks.of(request))
                .ifPresentOrElse(
                    outcome -> show(request, outcome),
                    () -> request.status(HttpStatus.NO_CONTENT)));
    routes.get("/run/past", this::past);
    routes.get("/run/result", request -> written(request, FileTrial::destination));
    routes.get("/run/rejects", request -> written(request, FileTrial::rejects));
    routes.get(
        "/run/recipe",
        request -> Pages.attach(request, file(request).name(), file(request).text()));
  }

  private TextFile file(Context request) {
    return backend.recipe(backend.table(request));
  }

  private void start(Context request) {
    TextFile file = file(request);
    if (!file.version().equals(new Form(request).text("saved"))) {
      throw new AssayException(
          file.name() + " has just been changed elsewhere, so it was not run.");
    }
    backend.requireWorkspace();
    request.header("HX-Trigger", "run-ended");
    show(request, runs.run(file.path(), Tasks.of(request), () -> run(request, file.path())));
  }

  /** A run that stops has its notices too, and they often say why. */
  private Outcome run(Context request, Path recipe) {
    Document result;
    try {
      RunOptions options =
          backend
              .datedSource(request, recipe)
              .map(RunOptions.DEFAULT::withSource)
              .orElse(RunOptions.DEFAULT);
      result =
          backend
              .job(request, "Running the recipe", assay -> assay.run(recipe, options))
              .document();
    } catch (AssayException e) {
      String words =
          Tasks.of(request).isCancelled()
              ? "Cancelled. The destination is as it was."
              : backend.problems().words(e);
      result = Document.builder().item(Tone.BAD, words).build();
    }
    String folder = backend.files().relative(recipe).replaceFirst("[^/]*$", "");
    Stream<String> where =
        Stream.of("These paths start from " + folder).filter(unused -> !folder.isEmpty());
    return new Outcome(result, Stream.concat(backend.notices(request).stream(), where).toList());
  }

  private static void show(Context request, Outcome outcome) {
    Pages.send(
        request.header("HX-Trigger", "run-ended"),
        "outcome",
        Map.of("document", outcome.result(), "notices", outcome.notices()));
  }

  private void past(Context request) {
    String name = backend.files().nameOf(file(request).path());
    boolean known =
        backend.files().hasWorkspace()
            && backend.workspace().savedRuns().feeds().stream()
                .anyMatch(feed -> HistoryRoutes.isOf(feed, name));
    List<SavedRun> all =
        known ? backend.workspace().history(Optional.of(name), Optional.empty()).runs() : List.of();
    List<SavedRun> latest =
        all.stream()
            .sorted(Comparator.comparing(SavedRun::id).reversed())
            .limit(MOST_PAST_RUNS)
            .toList();
    Pages.send(
        request,
        "pastRuns",
        Map.of("runs", latest, "more", all.size() > latest.size(), "problems", backend.problems()));
  }

  private void written(Context request, Function<FileTrial, Optional<SourceSpec>> place) {
    YamlEdit recipe = file(request).yaml();
    SourceSpec written =
        backend
            .job(
                request,
                "Reading the recipe",
                assay -> place.apply(assay.interactive().trial(recipe)))
            .orElseThrow(() -> new AssayException("The recipe names no place for these rows."));
    // The first page is always read afresh, and the others are of the same copy.
    List<Object> key = List.of("written", written);
    if (!new Form(request).has("page")) {
      backend.handles().forget(key);
    }
    backend
        .handles()
        .with(
            Tasks.of(request),
            Backend.loader(
                request,
                RowSet.class,
                key,
                "",
                "Reading what was written",
                assay -> assay.interactive().trial(recipe).rowsIn(written)),
            "Fetching the rows",
            rows -> RowsView.send(request, written.location(), rows));
  }
}
