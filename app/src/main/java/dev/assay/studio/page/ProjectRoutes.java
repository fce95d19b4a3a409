package dev.assay.studio.page;

import dev.assay.Assay;
import dev.assay.error.AssayException;
import dev.assay.project.BuildOptions;
import dev.assay.project.BuildResult;
import dev.assay.project.Node;
import dev.assay.project.ProjectLineage;
import dev.assay.project.ProjectStatus;
import dev.assay.report.Document;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.LongJobs;
import dev.assay.studio.work.Task;
import dev.assay.studio.work.Tasks;
import dev.assay.yaml.YamlEdit;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The folder's recipes, checks and SQL files: their graph and states, a build, and lineage. */
public final class ProjectRoutes {
  private record Outcome(Document result, List<String> notices) {}

  private final Backend backend;
  private final LongJobs<Outcome> builds = new LongJobs<>();

  public ProjectRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get(
        "/project",
        request -> Pages.send(request, "projectPage", Map.of("links", Links.of(request))));
    routes.get("/project/graph", this::graph);
    routes.post(
        "/project/build",
        request -> show(request, builds.run(folder(), Tasks.of(request), () -> build(request))));
    routes.get(
        "/project/status",
        request ->
            builds
                .follow(folder(), Tasks.of(request))
                .ifPresentOrElse(
                    outcome -> show(request, outcome),
                    () -> request.status(HttpStatus.NO_CONTENT)));
    routes.post("/project/lineage", this::lineage);
  }

  private Path folder() {
    return backend.files().directory();
  }

  private void graph(Context request) {
    ProjectStatus status;
    try {
      status =
          backend.job(
              request, "Reading the project", assay -> assay.interactive().project(folder()));
    } catch (AssayException mistakes) {
      Pages.send(
          request,
          "projectMistakes",
          Map.of(
              "problem",
              backend.problems().words(mistakes),
              "files",
              backend.files().ofProject(),
              "links",
              Links.of(request)));
      return;
    }
    Pages.send(
        request,
        "projectGraph",
        Map.of(
            "graph",
            new ProjectGraph(status),
            "links",
            Links.of(request),
            "notices",
            backend.notices(request)));
  }

  private Outcome build(Context request) {
    Form form = new Form(request);
    Task task = Tasks.of(request);
    BuildOptions options =
        new BuildOptions(
            form.optional("select").stream().toList(),
            form.has("all"),
            step -> task.stage("Building, " + step.done() + " of " + step.total() + " files done"));
    new Overwrites(backend)
        .question(
            request,
            backend.job(request, "Reading the project", assay -> dueRecipes(assay, options)))
        .ifPresent(question -> form.confirm(question, "Build anyway"));
    // What reading the project has to say stands above its graph already.
    List<String> known = backend.notices(request);
    backend.requireWorkspace();
    // One that is cancelled may have built some files.
    request.header("HX-Trigger", "build-ended");
    BuildResult result = backend.job(request, "Building", assay -> assay.build(folder(), options));
    return new Outcome(
        result.document(),
        backend.notices(request).stream().filter(notice -> !known.contains(notice)).toList());
  }

  private List<YamlEdit> dueRecipes(Assay assay, BuildOptions options) {
    return assay.interactive().project(folder(), options).nodes().stream()
        .filter(state -> state.node().kind() == Node.Kind.RECIPE && !state.upToDate())
        .map(state -> backend.edits().read(folder().resolve(state.node().file()), "").yaml())
        .toList();
  }

  private static void show(Context request, Outcome outcome) {
    Pages.send(
        request.header("HX-Trigger", "build-ended"),
        "outcome",
        Map.of("document", outcome.result(), "notices", outcome.notices()));
  }

  private void lineage(Context request) {
    ProjectLineage all =
        backend.job(request, "Following the columns", assay -> assay.lineage(folder()));
    ProjectLineage shown = new Form(request).read("around", all::around).orElse(all);
    Pages.send(request, "document", Map.of("document", shown.document()));
  }
}
