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
import dev.assay.studio.web.Refusal;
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

  /** A script has run, and none of its statements gives rows. */
  private static final class NoRows extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private final Backend backend;

  public QueryRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get(
        "/query",
        request -> {
          Links links = Links.of(request);
          Pages.send(
              request,
              "queryPage",
              Map.of(
                  "head", links.hasTable() ? PageHead.of(backend, request) : PageHead.of(links)));
        });
    routes.post("/query/estimate", request -> inPlace(() -> estimate(request)));
    routes.post("/query/run", request -> inPlace(() -> run(request)));
    routes.get("/query/rows", this::rows);
  }

  private static void inPlace(Runnable work) {
    try {
      work.run();
    } catch (AssayException e) {
      throw e.place().filter(place -> place.file().equals(PLACE.file())).isPresent()
          ? Refusal.inText("sql", e)
          : e;
    }
  }

  private void run(Context request) {
    String script = new Form(request).text("sql");
    try {
      show(
          request,
          UUID.randomUUID().toString(),
          assay ->
              withSource(assay, request)
                  .interactive()
                  .rows(script, PLACE)
                  .orElseThrow(NoRows::new));
    } catch (NoRows e) {
      Document done = Document.builder().item(Tone.GOOD, "Done.").build();
      Pages.send(request, "outcome", Map.of("document", done, "notices", backend.notices(request)));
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
    HandlePool.Loader<RowSet> loader =
        new HandlePool.Loader<>(
            RowSet.class,
            result,
            "",
            "Running the query",
            load,
            settings -> asAsked(Links.of(request).given(settings), request));
    backend
        .handles()
        .with(
            Tasks.of(request),
            loader,
            "Fetching the rows",
            rows ->
                RowsView.send(
                    request, "", rows, "/query/rows?result=" + result, backend.notices(request)));
  }

  private void estimate(Context request) {
    String script = new Form(request).text("sql");
    String words = "Valid.";
    try {
      backend.job(
          request,
          "Estimating",
          settings -> asAsked(settings, request).dryRun(),
          assay -> withSource(assay, request).firstRows(script, PLACE, 0));
    } catch (DryRun stop) {
      DryRun.Cost cost = stop.cost();
      words +=
          " BigQuery would process "
              + (cost.estimated() ? "about " : "")
              + Figures.bytes(cost.bytes())
              + cost.dollars().map(price -> ", for $" + Figures.money(price)).orElse("")
              + ".";
    }
    Pages.sendText(request, words);
  }

  /** A parameter that the tab has not given has the default that the page shows for it. */
  private Settings asAsked(Settings settings, Context request) {
    if (Links.of(request).hasTable()) {
      PageHead.of(backend, request).defaults().forEach(settings::parameter);
    }
    return new Form(request).has("skip-damaged") ? settings.skippingDamaged() : settings;
  }

  private Assay withSource(Assay assay, Context request) {
    return Links.of(request).hasTable()
        ? assay.table("source", backend.table(request).source())
        : assay;
  }
}
