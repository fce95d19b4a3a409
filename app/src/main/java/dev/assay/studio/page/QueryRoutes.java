package dev.assay.studio.page;

import dev.assay.Assay;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.interactive.RowSet;
import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Tone;
import dev.assay.session.DryRun;
import dev.assay.session.Settings;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.HandlePool;
import dev.assay.studio.work.Tasks;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** GoogleSQL over what is open, which it calls {@code source}. */
public final class QueryRoutes {

  private static final Place PLACE = Place.startOf("query");
  private final Backend backend;

  public QueryRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get(
        "/query", request -> Pages.send(request, "queryPage", Map.of("links", Links.of(request))));
    routes.post("/query/estimate", this::estimate);
    routes.post("/query/run", this::run);
    routes.get("/query/rows", this::rows);
  }

  private void run(Context request) {
    String script = new Form(request).text("sql");
    String result = UUID.randomUUID().toString();
    try {
      show(
          request,
          result,
          assay -> withSource(assay, request).rows(script, PLACE).orElseThrow(NoRows::new));
    } catch (NoRows e) {
      Pages.send(
          request,
          "document",
          Map.of("document", Document.builder().item(Tone.GOOD, "Done.").build()));
    }
  }

  /** A script may change tables, so it is never run again for another page of its rows. */
  private void rows(Context request) {
    show(
        request,
        new Form(request).text("result"),
        assay -> {
          throw new AssayException("This result is no longer kept. Run the query again.");
        });
  }

  private void show(Context request, String result, Function<Assay, RowSet> load) {
    backend
        .handles()
        .with(
            Tasks.of(request),
            new HandlePool.Loader<>(RowSet.class, result, "", "Running the query", load),
            "Fetching the rows",
            rows -> RowsView.send(request, "", rows, "/query/rows?result=" + result));
  }

  private static final class NoRows extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private void estimate(Context request) {
    String words = "Valid.";
    String script = new Form(request).text("sql");
    try {
      backend.job(
          request,
          "Estimating",
          Settings::dryRun,
          assay -> withSource(assay, request).firstRows(script, PLACE, 0));
    } catch (DryRun stop) {
      words =
          "Valid. BigQuery would process "
              + (stop.cost().estimated() ? "about " : "")
              + Figures.bytes(stop.cost().bytes())
              + stop.cost().dollars().map(price -> ", for $" + price).orElse("")
              + ".";
    }
    request.contentType("text/plain; charset=utf-8").result(words);
  }

  private Assay withSource(Assay assay, Context request) {
    return Links.of(request).hasTable()
        ? assay.table("source", backend.table(request).source())
        : assay;
  }
}
