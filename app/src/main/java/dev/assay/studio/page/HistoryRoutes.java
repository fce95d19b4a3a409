package dev.assay.studio.page;

import dev.assay.Assay;
import dev.assay.history.History;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.work.Backend;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Saved runs, and their figures over time. */
public final class HistoryRoutes {
  private final Backend backend;

  public HistoryRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get("/history", this::page);
    routes.post(
        "/history/start",
        request -> {
          backend.files().requireWorkspace();
          request.header("HX-Refresh", "true");
        });
  }

  private void page(Context request) {
    Form form = new Form(request);
    Optional<List<String>> names =
        Optional.of(backend.workspace())
            .filter(assay -> assay.files().hasWorkspace())
            .map(Assay::feeds);
    Optional<String> name =
        form.optional("name")
            .or(
                () ->
                    form.optional("open")
                        .map(open -> backend.files().feedOf(backend.table(request).source())))
            .filter(names.orElse(List.of())::contains)
            .or(() -> names.stream().flatMap(List::stream).findFirst());
    Pages.send(
        request,
        "historyPage",
        Map.of(
            "links",
            Links.of(request),
            "kept",
            names.isPresent(),
            "names",
            names.orElse(List.of()),
            "name",
            name.orElse(""),
            "history",
            name.isPresent()
                ? backend.workspace().history(name, Optional.empty())
                : new History(List.of(), List.of(), false)));
  }
}
