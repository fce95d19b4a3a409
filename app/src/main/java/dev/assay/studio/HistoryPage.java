package dev.assay.studio;

import dev.assay.history.History;
import dev.assay.history.SavedRuns;
import dev.assay.job.RunSeries;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Saved runs, and their figures over time. */
final class HistoryPage {
  private final Desk desk;

  HistoryPage(Desk desk) {
    this.desk = desk;
  }

  void addTo(RoutesConfig routes) {
    routes.get("/history", this::page);
    routes.post(
        "/history/start",
        request -> {
          desk.files.folder().requireWorkspace();
          desk.forget();
          request.header("HX-Refresh", "true");
        });
  }

  private void page(Context request) {
    Form form = new Form(request);
    Optional<List<String>> names =
        desk.files.folder().workspace().map(workspace -> workspace.runs().feeds());
    Optional<String> name =
        form.optional("name")
            .or(
                () ->
                    form.optional("open")
                        .map(
                            open ->
                                RunSeries.ofSource(desk.files, desk.files.folder().spec(open))
                                    .name()))
            .filter(names.orElse(List.of())::contains)
            .or(() -> names.stream().flatMap(List::stream).findFirst());
    Pages.send(
        request,
        "historyPage",
        Map.of(
            "links",
            new Links(form.optional("open").orElse(null)),
            "kept",
            names.isPresent(),
            "names",
            names.orElse(List.of()),
            "name",
            name.orElse(""),
            "history",
            name.isPresent()
                ? new SavedRuns(desk.files).history(name, Optional.empty())
                : new History(List.of(), List.of(), false)));
  }
}
