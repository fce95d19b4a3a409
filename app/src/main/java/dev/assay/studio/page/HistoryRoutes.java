package dev.assay.studio.page;

import dev.assay.history.History;
import dev.assay.interactive.ProjectFiles;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.OpenTable;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Saved runs, and their figures over time. */
public final class HistoryRoutes {
  private final Backend backend;

  public HistoryRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get("/history", this::page);
    routes.post("/history/start", this::start);
  }

  private void start(Context request) {
    backend.requireWorkspace();
    request.header("HX-Refresh", "true");
  }

  /** The feed that was chosen, or else those of the open table, or else the first. */
  private void page(Context request) {
    Links links = Links.of(request);
    boolean kept = backend.files().hasWorkspace();
    List<String> feeds = kept ? backend.workspace().savedRuns().feeds() : List.of();
    Optional<String> chosen = new Form(request).optional("name");
    Stream<String> wanted =
        chosen.isPresent()
            ? chosen.stream()
            : links.hasTable() ? feedsOf(backend.table(request), feeds) : feeds.stream().limit(1);
    Map<String, History> histories = new LinkedHashMap<>();
    wanted
        .filter(feeds::contains)
        .forEach(
            feed ->
                histories.put(
                    feed, backend.workspace().history(Optional.of(feed), Optional.empty())));
    Pages.send(
        request,
        "historyPage",
        Map.of(
            "links",
            links,
            "kept",
            kept,
            "feeds",
            feeds,
            "chosen",
            chosen.orElse(""),
            "histories",
            histories));
  }

  /** A file has a feed for each set of parameters that it ran with, named after it. */
  static boolean isOf(String feed, String name) {
    return feed.equals(name) || feed.startsWith(name + " (");
  }

  private Stream<String> feedsOf(OpenTable table, List<String> feeds) {
    ProjectFiles files = backend.files();
    return Stream.concat(
        Stream.of(files.feedOf(table.source())),
        Stream.of(table.checks(), table.recipe())
            .map(files::nameOf)
            .flatMap(name -> feeds.stream().filter(feed -> isOf(feed, name))));
  }
}
