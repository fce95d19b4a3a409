package dev.assay.studio.page;

import dev.assay.report.Figures;
import dev.assay.source.ReadOptions;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.OpenTable;
import dev.assay.studio.work.TableFiles;
import dev.assay.studio.work.TextFile;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Each day's file takes over its feed's recipe and checks, when the user says so. The files then
 * name it, so that the command line and a schedule read what the pages show.
 */
public final class FeedRoutes {
  private final Backend backend;

  public FeedRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.post("/feed/follow", this::follow);
  }

  static List<TextFile> ofAnotherDay(Backend backend, OpenTable table) {
    return new TableFiles(backend.files(table.links()), table.source())
        .ofAnotherDay(table).stream().map(file -> backend.edits().read(file, "")).toList();
  }

  private void follow(Context request) {
    OpenTable table = backend.table(request);
    Map<TextFile, String> texts = new LinkedHashMap<>();
    for (TextFile file : ofAnotherDay(backend, table)) {
      Object location =
          backend.files().written(table.source().withOptions(ReadOptions.NONE), file.path());
      List<String> key =
          file.yaml().root().get("source").isMap() ? List.of("source", "path") : List.of("source");
      texts.put(file, file.yaml().set(key, location).text());
    }
    List<String> names = texts.keySet().stream().map(TextFile::name).toList();
    backend
        .edits()
        .save(
            texts,
            "point " + Figures.list(names) + " at " + backend.files().placeOf(table.source()));
    request.header("HX-Refresh", "true");
  }
}
