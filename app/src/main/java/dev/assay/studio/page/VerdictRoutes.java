package dev.assay.studio.page;

import dev.assay.check.Decision;
import dev.assay.check.Verdict;
import dev.assay.error.Place;
import dev.assay.interactive.ExploredVerdict;
import dev.assay.interactive.Expressions;
import dev.assay.studio.ReportPage;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Pages;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.OpenTable;
import dev.assay.studio.work.TextFile;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlText;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The verdict, and changes to its checks file. */
public final class VerdictRoutes {
  private final Backend backend;

  public VerdictRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get("/verdict", this::page);
    routes.get(
        "/verdict/body",
        request -> {
          OpenTable table = backend.table(request);
          Pages.send(
              request, "verdict", Map.of("verdict", verdict(request), "links", table.links()));
        });
    routes.get(
        "/verdict/report",
        request ->
            request
                .contentType("text/html; charset=utf-8")
                .header("Content-Disposition", "attachment; filename=verdict.html")
                .result(ReportPage.of(verdict(request), ReportPage.Personal.MASKED)));
    routes.get("/verdict/rows", this::rows);
    routes.get(
        "/verdict/decide",
        request ->
            Pages.send(
                request,
                "decide",
                Map.of(
                    "links",
                    backend.table(request).links(),
                    "reason",
                    new Form(request).text("reason"))));
    routes.post("/verdict/decide", this::decide);
    routes.post("/verdict/draft", this::draft);
    routes.post("/verdict/rule", this::addRule);
    routes.post("/verdict/text", this::saveText);
  }

  private void page(Context request) {
    OpenTable table = backend.table(request);
    TextFile checks = backend.checks(table);
    String text = checks.exists() ? checks.text() : "";
    Pages.send(
        request, "verdictPage", Map.of("table", table, "text", text, "version", checks.version()));
  }

  private Verdict verdict(Context request) {
    return backend.withVerdict(request, ExploredVerdict::verdict);
  }

  private void rows(Context request) {
    Optional<String> reason = new Form(request).optional("reason");
    backend.withVerdict(
        request,
        found ->
            RowsView.send(
                request,
                reason.orElse("Every failing row"),
                reason.map(found::rowsOf).orElseGet(found::failingRows)));
  }

  private void draft(Context request) {
    OpenTable table = backend.table(request);
    Form form = new Form(request);
    YamlEdit draft = backend.withProfile(request, found -> found.draftChecks(table.checks()));
    YamlEdit stated = draft.set(List.of("purpose"), form.required("purpose"));
    if (form.optional("sum").isPresent()) {
      Map<String, Object> measure =
          new LinkedHashMap<>(Map.of("name", form.optional("name").orElse("total")));
      measure.put("sum", form.required("sum"));
      form.optional("where").ifPresent(where -> measure.put("where", where));
      stated = stated.setBefore("measure", new YamlText.Inline(measure), List.of("key", "columns"));
    }
    save(request, table, backend.checks(table).requireSeen(form), stated);
  }

  private void addRule(Context request) {
    OpenTable table = backend.table(request);
    Map<String, Object> rule =
        backend.withProfile(
            request,
            found ->
                found.ruleAgainst(
                    ProfileRoutes.finding(found.profile(), new Form(request).text("finding"))));
    TextFile file = backend.checks(table);
    YamlEdit checks = file.yaml();
    boolean known =
        checks.root().find("rules").stream()
            .flatMap(rules -> rules.items().stream())
            .anyMatch(old -> old.get("name").text().equals(rule.get("name")));
    save(request, table, file, known ? checks : checks.append(List.of("rules"), rule));
  }

  private void saveText(Context request) {
    OpenTable table = backend.table(request);
    Form form = new Form(request);
    save(
        request,
        table,
        backend.checks(table).requireSeen(form),
        YamlEdit.of(form.text("text"), table.checks()));
  }

  private void save(Context request, OpenTable table, TextFile before, YamlEdit after) {
    backend.act(request, "Checking the rules", assay -> assay.validateChecks(after));
    backend.edits().save(before, after, "change the rules");
    request.header("HX-Redirect", table.links().to("/verdict"));
  }

  private void decide(Context request) {
    Form form = new Form(request);
    backend.act(
        request,
        "Recording the decision",
        assay ->
            assay.decide(
                backend.table(request).checks(),
                new Decision(
                    form.required("reason"),
                    form.required("why"),
                    form.optional("by"),
                    Optional.of(assay.today()),
                    form.optional("accept")
                        .map(rows -> Expressions.parse(rows, Place.startOf("rows"))),
                    form.optional("until").map(Decision::day))));
    request.header("HX-Refresh", "true");
  }
}
