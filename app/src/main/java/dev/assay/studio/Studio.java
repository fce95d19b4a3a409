package dev.assay.studio;

import dev.assay.error.AssayException;
import dev.assay.session.Settings;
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

  private final Desk desk;
  private final Door door = new Door();
  private final Javalin server;

  private Studio(Supplier<Settings> settings, Optional<LanguageModel> model) {
    desk = new Desk(settings);
    server =
        Javalin.create(
            config -> {
              config.startup.showJavalinBanner = false;
              config.startup.showOldJavalinVersionWarning = false;
              RoutesConfig routes = config.routes;
              routes.before(door::admit);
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
              new OpenPage(desk).addTo(routes);
              new ProfileView(desk).addTo(routes);
              new VerdictView(desk).addTo(routes);
              new PreparePage(desk).addTo(routes);
              new SuggestionPanel(desk, model).addTo(routes);
              new RunPage(desk).addTo(routes);
              new QueryPage(desk).addTo(routes);
              new HistoryPage(desk).addTo(routes);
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
        + open.map(location -> Subject.firstPage(location) + "&").orElse("/?")
        + "token="
        + door.token();
  }

  @Override
  public void close() {
    server.stop();
    desk.close();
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
