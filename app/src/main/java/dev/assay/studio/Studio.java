package dev.assay.studio;

import dev.assay.error.AssayException;
import dev.assay.session.Settings;
import dev.assay.studio.page.HistoryRoutes;
import dev.assay.studio.page.OpenRoutes;
import dev.assay.studio.page.PrepareRoutes;
import dev.assay.studio.page.ProfileRoutes;
import dev.assay.studio.page.QueryRoutes;
import dev.assay.studio.page.RunRoutes;
import dev.assay.studio.page.SuggestionRoutes;
import dev.assay.studio.page.VerdictRoutes;
import dev.assay.studio.web.AccessControl;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.Tasks;
import dev.assay.suggest.LanguageModel;
import io.javalin.Javalin;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The web app: its server, and the pages on it. */
public final class Studio implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";
  private static final String WEBJARS = "/META-INF/resources/webjars/";
  private static final Map<String, String> ASSETS =
      Map.of(
          "htmx.js",
          WEBJARS + "htmx.org/2.0.8/dist/htmx.min.js",
          "tabulator.js",
          WEBJARS + "tabulator-tables/6.3.1/dist/js/tabulator.min.js",
          "tabulator.css",
          WEBJARS + "tabulator-tables/6.3.1/dist/css/tabulator_simple.min.css",
          "report.css",
          "report.css",
          "studio.css",
          "studio.css",
          "studio.js",
          "studio.js",
          "grid.js",
          "grid.js",
          "icon.svg",
          "icon.svg");

  private final Backend backend;
  private final AccessControl access = new AccessControl();
  private final Javalin server;

  private Studio(Supplier<Settings> settings, Optional<LanguageModel> model) {
    backend = new Backend(settings);
    server =
        Javalin.create(
            config -> {
              config.startup.showJavalinBanner = false;
              config.startup.showOldJavalinVersionWarning = false;
              RoutesConfig routes = config.routes;
              routes.before(access::admit);
              new Tasks().addTo(routes);
              routes.get("/assets/{name}", Studio::asset);
              routes.exception(
                  AssayException.class,
                  (failure, request) -> refuse(request, failure.getMessage()));
              routes.exception(
                  Exception.class,
                  (failure, request) ->
                      refuse(
                          request,
                          "Assay has a fault of its own: " + failure + ". Please report it."));
              new OpenRoutes(backend).addTo(routes);
              new ProfileRoutes(backend).addTo(routes);
              new VerdictRoutes(backend).addTo(routes);
              new PrepareRoutes(backend).addTo(routes);
              new SuggestionRoutes(backend, model).addTo(routes);
              new RunRoutes(backend).addTo(routes);
              new QueryRoutes(backend).addTo(routes);
              new HistoryRoutes(backend).addTo(routes);
            });
  }

  /** Each job gets new settings from the supplier. Port 0 takes a free one. */
  public static Studio start(Supplier<Settings> settings, Optional<LanguageModel> model, int port) {
    Studio studio = new Studio(settings, model);
    try {
      studio.server.start(LOOPBACK, port);
    } catch (RuntimeException e) {
      studio.close();
      throw new AssayException(
          "The studio cannot listen on port " + port + ". Choose another, or leave out --port.", e);
    }
    return studio;
  }

  /** The address that lets a browser in, with a source or YAML file open if one is given. */
  public String address(Optional<String> open) {
    return "http://"
        + LOOPBACK
        + ":"
        + server.port()
        + open.map(location -> Links.opening(location).firstPage() + "&").orElse("/?")
        + "token="
        + access.token();
  }

  @Override
  public void close() {
    server.stop();
    backend.close();
  }

  private static void asset(Context request) {
    String name = request.pathParam("name");
    if (!ASSETS.containsKey(name)) {
      request.status(HttpStatus.NOT_FOUND);
      return;
    }
    request
        .contentType(
            name.endsWith(".js")
                ? "text/javascript; charset=utf-8"
                : name.endsWith(".css") ? "text/css; charset=utf-8" : "image/svg+xml")
        .header("Cache-Control", "private, max-age=600")
        .result(Pages.resource(ASSETS.get(name)));
  }

  private static void refuse(Context request, String message) {
    request.status(HttpStatus.UNPROCESSABLE_CONTENT);
    if (request.header("HX-Request") != null) {
      request.contentType("text/plain; charset=utf-8").result(message);
    } else {
      Pages.send(request, "problem", Map.of("message", message));
    }
  }
}
