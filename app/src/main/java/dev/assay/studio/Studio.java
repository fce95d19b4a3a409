package dev.assay.studio;

import dev.assay.error.AssayException;
import dev.assay.session.Settings;
import dev.assay.studio.page.DecisionRoutes;
import dev.assay.studio.page.DestinationRoutes;
import dev.assay.studio.page.FeedRoutes;
import dev.assay.studio.page.FileRoutes;
import dev.assay.studio.page.HistoryRoutes;
import dev.assay.studio.page.OpenRoutes;
import dev.assay.studio.page.ParameterRoutes;
import dev.assay.studio.page.PrepareRoutes;
import dev.assay.studio.page.ProfileRoutes;
import dev.assay.studio.page.ProjectRoutes;
import dev.assay.studio.page.QueryRoutes;
import dev.assay.studio.page.ReadingRoutes;
import dev.assay.studio.page.RuleRoutes;
import dev.assay.studio.page.RunRoutes;
import dev.assay.studio.page.StepRoutes;
import dev.assay.studio.page.SuggestionRoutes;
import dev.assay.studio.page.UploadRoutes;
import dev.assay.studio.page.VerdictRoutes;
import dev.assay.studio.web.AccessControl;
import dev.assay.studio.web.Assets;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Passwords;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.NeedsRepair;
import dev.assay.studio.work.Tasks;
import dev.assay.suggest.LanguageModel;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.nio.file.InvalidPathException;
import java.util.Optional;
import java.util.function.Supplier;

/** The web app: its server, and the pages on it. */
public final class Studio implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  private static final int LONGEST_ADDRESS = 1 << 21;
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
              // On loopback, packing an answer takes longer than sending it.
              config.http.compressionStrategy = CompressionStrategy.NONE;
              // The address of a value's rows holds the value, however long it is.
              config.jetty.modifyHttpConfiguration(
                  http -> http.setRequestHeaderSize(LONGEST_ADDRESS));
              RoutesConfig routes = config.routes;
              routes.before(access::admit);
              routes.get("/assets/{name}", Assets::send);
              routes.exception(AssayException.class, this::refuse);
              routes.exception(Exception.class, this::apologise);
              new Tasks().addTo(routes);
              new OpenRoutes(backend).addTo(routes);
              new UploadRoutes(backend).addTo(routes);
              new FileRoutes(backend).addTo(routes);
              new ProfileRoutes(backend).addTo(routes);
              new ReadingRoutes(backend).addTo(routes);
              new FeedRoutes(backend).addTo(routes);
              new ParameterRoutes().addTo(routes);
              new VerdictRoutes(backend).addTo(routes);
              new RuleRoutes(backend).addTo(routes);
              new DecisionRoutes(backend).addTo(routes);
              new PrepareRoutes(backend).addTo(routes);
              new StepRoutes(backend).addTo(routes);
              new SuggestionRoutes(backend, model).addTo(routes);
              new RunRoutes(backend).addTo(routes);
              new DestinationRoutes(backend).addTo(routes);
              new QueryRoutes(backend).addTo(routes);
              new HistoryRoutes(backend).addTo(routes);
              new ProjectRoutes(backend).addTo(routes);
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
    String page = open.map(location -> Links.opening(location).firstPage() + "&").orElse("/?");
    return "http://" + LOOPBACK + ":" + server.port() + page + "token=" + access.token();
  }

  @Override
  public void close() {
    server.stop();
    backend.close();
  }

  private void refuse(AssayException failure, Context request) {
    if (failure instanceof NeedsRepair broken && request.header("HX-Request") == null) {
      request.redirect(Links.opening("").to("/file", "path", broken.file()));
    } else {
      boolean cancelled = Tasks.of(request).isCancelled();
      backend
          .problems()
          .send(
              request,
              cancelled ? new AssayException("Cancelled.") : failure,
              backend.notices(request));
    }
  }

  private void apologise(Exception failure, Context request) {
    if (failure instanceof InvalidPathException) {
      refuse(new AssayException("That is not a name that a file can have."), request);
      return;
    }
    System.err.println(Passwords.hide("assay: " + request.path() + " failed: " + failure));
    if (System.getenv("ASSAY_DEBUG") != null) {
      failure.printStackTrace();
    }
    refuse(
        new AssayException(
            "Assay has a fault of its own. Please report it, with what the terminal shows."),
        request);
    request.status(HttpStatus.INTERNAL_SERVER_ERROR);
  }
}
