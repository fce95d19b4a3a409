package dev.assay.studio.page;

import dev.assay.error.AssayException;
import dev.assay.interactive.ExploredProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.finding.Finding;
import dev.assay.query.TableList;
import dev.assay.studio.ReportPage;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Pages;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.OpenTable;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The profile, and the rows behind each part of it. */
public final class ProfileRoutes {
  private final Backend backend;

  public ProfileRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get(
        "/profile",
        request ->
            Pages.send(request, "profilePage", Map.of("head", PageHead.of(backend, request))));
    routes.get("/profile/body", this::body);
    routes.get(
        "/profile/report",
        request ->
            Pages.attach(
                request,
                "profile.html",
                ReportPage.of(profile(request), ReportPage.Personal.MASKED)));
    routes.post(
        "/refresh",
        request -> {
          backend.forget(backend.table(request));
          request.header("HX-Refresh", "true");
        });
    routes.get(
        "/profile/rows",
        request -> {
          backend.requireSameSource(request);
          backend.withProfile(request, explored -> rows(request, explored));
        });
    routes.get("/profile/time", this::time);
  }

  private Profile profile(Context request) {
    return backend.withProfile(request, ExploredProfile::profile);
  }

  /** A database has no profile, so its tables are offered. */
  private void body(Context request) {
    OpenTable table = backend.table(request);
    Optional<TableList> tables =
        backend.job(request, "Looking for tables", assay -> assay.tables(table.source()));
    if (tables.isPresent()) {
      Pages.send(
          request, "tables", Map.of("database", table.links().open(), "tables", tables.get()));
      return;
    }
    Profile profile = profile(request);
    List<String> notices =
        backend.notices(request).stream()
            .filter(notice -> !profile.reading().notices().contains(notice))
            .toList();
    Pages.send(
        request, "profile", Map.of("profile", profile, "links", table.links(), "notices", notices));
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

  private static Context rows(Context request, ExploredProfile explored) {
    Form form = new Form(request);
    String column = form.text("column");
    if (form.has("finding")) {
      Finding finding = finding(explored.profile(), form.text("finding"));
      return RowsView.send(request, finding.message(), explored.rowsOf(finding));
    }
    if (form.has("value")) {
      String value = form.text("value");
      return RowsView.send(request, column + " is " + value, explored.rowsWithValue(column, value));
    }
    if (form.has("pattern")) {
      String pattern = form.text("pattern");
      return RowsView.send(
          request, column + " looks like " + pattern, explored.rowsWithPattern(column, pattern));
    }
    if (form.has("from")) {
      String title =
          column
              + " from "
              + form.text("from")
              + form.optional("to").map(to -> " to below " + to).orElse(" up");
      return RowsView.send(
          request, title, explored.rowsBetween(column, form.text("from"), form.optional("to")));
    }
    return RowsView.send(request, column + " is missing", explored.rowsMissing(column));
  }

  private void time(Context request) {
    Form form = new Form(request);
    List<String> by = form.all("by").stream().filter(name -> !name.isEmpty()).toList();
    backend.requireSameSource(request);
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
