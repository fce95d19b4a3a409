package dev.assay.studio.web;

import static java.util.stream.Collectors.joining;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.List;
import java.util.Map;

/** The scripts and styles, each of which may join several files. */
public final class Assets {
  private static final String WEBJARS = "/META-INF/resources/webjars/";
  private static final String EDITOR = WEBJARS + "codemirror/5.65.19/";
  private static final String GRID = WEBJARS + "tabulator-tables/6.3.1/dist/";
  private static final Map<String, List<String>> FILES =
      Map.of(
          "studio.js",
          List.of(
              WEBJARS + "htmx.org/2.0.8/dist/htmx.min.js",
              "studio.js",
              "requests.js",
              "forms.js",
              "upload.js"),
          "editor.js",
          List.of(
              EDITOR + "lib/codemirror.js",
              EDITOR + "mode/sql/sql.js",
              EDITOR + "mode/yaml/yaml.js",
              EDITOR + "addon/hint/show-hint.js",
              EDITOR + "addon/display/placeholder.js",
              "editor.js"),
          "grid.js",
          List.of(GRID + "js/tabulator.min.js", "grid.js"),
          "studio.css",
          List.of(
              GRID + "css/tabulator_simple.min.css",
              EDITOR + "lib/codemirror.css",
              EDITOR + "addon/hint/show-hint.css",
              "report.css",
              "studio.css",
              "forms.css",
              "prepare.css"),
          "icon.svg",
          List.of("icon.svg"));

  private Assets() {}

  public static void send(Context request) {
    String name = request.pathParam("name");
    List<String> files = FILES.get(name);
    if (files == null) {
      request.status(HttpStatus.NOT_FOUND);
      return;
    }
    boolean script = name.endsWith(".js");
    request
        .contentType(
            script
                ? "text/javascript; charset=utf-8"
                : name.endsWith(".css") ? "text/css; charset=utf-8" : "image/svg+xml")
        .header("Cache-Control", "private, max-age=600")
        .result(files.stream().map(Pages::resource).collect(joining(script ? "\n;\n" : "\n")));
  }
}
