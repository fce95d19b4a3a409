package dev.assay.studio.page;

import dev.assay.error.AssayException;
import dev.assay.interactive.ExploredProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.finding.Finding;
import dev.assay.studio.ReportPage;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Pages;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.OpenTable;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The profile, and the rows behind each part of it. */
public final class ProfileRoutes {
  private final Backend backend;

  public ProfileRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get(
        "/profile",
        request -> {
          OpenTable table = backend.table(request);
          Pages.send(
              request,
              "profilePage",
              Map.of("table", table, "version", backend.recipe(table).version()));
        });
    routes.get(
        "/profile/body",
        request -> {
          OpenTable table = backend.table(request);
          Pages.send(
              request, "profile", Map.of("profile", profile(request), "links", table.links()));
        });
    routes.get(
        "/profile/report",
        request ->
            request
                .contentType("text/html; charset=utf-8")
                .header("Content-Disposition", "attachment; filename=profile.html")
                .result(ReportPage.of(profile(request), ReportPage.Personal.MASKED)));
    routes.post(
        "/refresh",
        request -> {
          OpenTable table = backend.table(request);
          Stream.of(table.source(), table.recipe(), table.checks())
              .forEach(backend.handles()::forget);
          request.header("HX-Refresh", "true");
        });
    routes.get("/profile/rows", this::rows);
    routes.get("/profile/time", this::time);
  }

  private Profile profile(Context request) {
    return backend.withProfile(request, ExploredProfile::profile);
  }

  static Finding finding(Profile profile, String id) {
    return profile.findings().stream()
        .filter(finding -> finding.id().equals(id))
        .findFirst()
        .orElseThrow(
            () ->
                new AssayException(
                    "The table has changed, and no longer has this finding. Reload the page."));
  }

  private void rows(Context request) {
    Form form = new Form(request);
    String column = form.text("column");
    backend.withProfile(
        request,
        explorer -> {
          if (form.has("finding")) {
            Finding finding = finding(explorer.profile(), form.text("finding"));
            return RowsView.send(request, finding.message(), explorer.rowsOf(finding));
          }
          if (form.has("value")) {
            return RowsView.send(
                request,
                column + " is " + form.text("value"),
                explorer.rowsWithValue(column, form.text("value")));
          }
          if (form.has("pattern")) {
            return RowsView.send(
                request,
                column + " looks like " + form.text("pattern"),
                explorer.rowsWithPattern(column, form.text("pattern")));
          }
          if (form.has("from")) {
            return RowsView.send(
                request,
                column
                    + " from "
                    + form.text("from")
                    + form.optional("to").map(to -> " to below " + to).orElse(""),
                explorer.rowsBetween(column, form.text("from"), form.optional("to")));
          }
          return RowsView.send(request, column + " is missing", explorer.rowsMissing(column));
        });
  }

  private void time(Context request) {
    Form form = new Form(request);
    List<String> by = form.optional("by").stream().toList();
    if (form.text("view").equals("gaps")) {
      Pages.send(
          request,
          "timeline",
          Map.of("report", backend.withProfile(request, found -> found.gaps(by))));
    } else {
      Pages.send(
          request,
          "heatMap",
          Map.of("map", Charts.heatMap(backend.withProfile(request, found -> found.volume(by)))));
    }
  }
}
