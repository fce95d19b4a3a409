package dev.assay.studio;

import dev.assay.error.AssayException;
import dev.assay.profile.DrillDown;
import dev.assay.profile.Profile;
import dev.assay.profile.finding.Finding;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;

/** The profile, and the rows behind each part of it. */
final class ProfileView {
  private final Desk desk;

  ProfileView(Desk desk) {
    this.desk = desk;
  }

  void addTo(RoutesConfig routes) {
    routes.get(
        "/profile",
        request -> {
          Subject subject = desk.subject(request);
          Pages.send(
              request,
              "profilePage",
              Map.of("subject", subject, "version", Edits.version(desk.recipe(subject))));
        });
    routes.get(
        "/profile/body",
        request -> {
          Subject subject = desk.subject(request);
          Pages.send(
              request, "profile", Map.of("profile", profile(subject), "links", subject.links()));
        });
    routes.get(
        "/profile/report",
        request ->
            request
                .contentType("text/html; charset=utf-8")
                .header("Content-Disposition", "attachment; filename=profile.html")
                .result(ReportPage.of(profile(desk.subject(request)), ReportPage.Personal.MASKED)));
    routes.post(
        "/refresh",
        request -> {
          desk.forget();
          request.header("HX-Refresh", "true");
        });
    routes.get("/profile/rows", this::rows);
    routes.get("/profile/time", this::time);
  }

  private Profile profile(Subject subject) {
    return desk.withStudy(subject, (job, study) -> study.profile());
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
    desk.withStudy(
        desk.subject(request),
        (job, study) -> {
          DrillDown explorer = study.drillDown();
          if (form.has("finding")) {
            Finding finding = finding(study.profile(), form.text("finding"));
            return Drill.send(request, job, finding.message(), explorer.rowsOf(finding));
          }
          if (form.has("value")) {
            return Drill.send(
                request,
                job,
                column + " is " + form.text("value"),
                explorer.rowsWithValue(column, form.text("value")));
          }
          if (form.has("pattern")) {
            return Drill.send(
                request,
                job,
                column + " looks like " + form.text("pattern"),
                explorer.rowsWithPattern(column, form.text("pattern")));
          }
          if (form.has("from")) {
            return Drill.send(
                request,
                job,
                column
                    + " from "
                    + form.text("from")
                    + form.optional("to").map(to -> " to below " + to).orElse(""),
                explorer.rowsBetween(column, form.text("from"), form.optional("to")));
          }
          return Drill.send(request, job, column + " is missing", explorer.rowsMissing(column));
        });
  }

  private void time(Context request) {
    Form form = new Form(request);
    List<String> by = form.optional("by").stream().toList();
    Subject subject = desk.subject(request);
    if (form.text("view").equals("gaps")) {
      Pages.send(
          request,
          "timeline",
          Map.of("report", desk.withStudy(subject, (job, study) -> study.drillDown().gaps(by))));
    } else {
      Pages.send(
          request,
          "heatMap",
          Map.of(
              "map",
              Charts.heatMap(
                  desk.withStudy(subject, (job, study) -> study.drillDown().volume(by)))));
    }
  }
}
