package dev.assay.studio;

import dev.assay.error.Place;
import dev.assay.query.Queries;
import dev.assay.query.ResultTable;
import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Tone;
import dev.assay.session.DryRun;
import dev.assay.session.Session;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Map;
import java.util.Optional;

/** GoogleSQL over what is open, which it calls {@code source}. */
final class QueryPage {
  private static final int MOST_SHOWN = 500;
  private final Desk desk;

  QueryPage(Desk desk) {
    this.desk = desk;
  }

  void addTo(RoutesConfig routes) {
    routes.get(
        "/query",
        request ->
            Pages.send(
                request,
                "queryPage",
                Map.of("links", new Links(new Form(request).optional("open").orElse(null)))));
    routes.post("/query/estimate", this::estimate);
    routes.post("/query/run", this::run);
  }

  private void run(Context request) {
    try (Session session = desk.newSession()) {
      Optional<ResultTable> result =
          queries(session, request)
              .firstRows(new Form(request).text("sql"), Place.startOf("query"), MOST_SHOWN);
      if (result.isPresent()) {
        Pages.send(request, "queryResult", Map.of("result", result.get()));
      } else {
        Pages.send(
            request,
            "document",
            Map.of("document", Document.builder().item(Tone.GOOD, "Done.").build()));
      }
    }
  }

  private void estimate(Context request) {
    String words = "Valid.";
    try (Session session = desk.newDryRun()) {
      queries(session, request)
          .run(new Form(request).text("sql"), Place.startOf("query"), (job, query) -> true);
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

  private Queries queries(Session session, Context request) {
    if (new Form(request).optional("open").isPresent()) {
      session.namedTables().give("source", desk.subject(request).source());
    }
    return new Queries(session);
  }
}
