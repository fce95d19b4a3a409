package dev.assay.studio.page;

import dev.assay.Assay;
import dev.assay.check.Verdict;
import dev.assay.error.AssayException;
import dev.assay.interactive.ExploredVerdict;
import dev.assay.studio.ReportPage;
import dev.assay.studio.form.CheckForms;
import dev.assay.studio.form.Items;
import dev.assay.studio.form.Patch;
import dev.assay.studio.form.Submission;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.OpenTable;
import dev.assay.studio.work.TextFile;
import dev.assay.yaml.YamlEdit;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;

/** The verdict with the rows of its reasons, and the first draft of its checks file. */
public final class VerdictRoutes {
  private final Backend backend;

  public VerdictRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get("/verdict", this::page);
    routes.get("/verdict/body", this::body);
    routes.get(
        "/verdict/report",
        request ->
            Pages.attach(
                request,
                "verdict.html",
                ReportPage.of(verdict(request), ReportPage.Personal.MASKED)));
    routes.get("/verdict/rows", this::rows);
    routes.post("/verdict/draft", this::draft);
    routes.post("/verdict/rule", this::addRule);
  }

  private void page(Context request) {
    TextFile checks = backend.checks(backend.table(request));
    PageHead head = PageHead.of(backend, request);
    if (checks.exists()) {
      Pages.send(request, "verdictPage", Map.of("head", head));
    } else {
      Pages.send(
          request, "draftPage", Map.of("head", head, "redoable", backend.edits().redoable(checks)));
    }
  }

  private Verdict verdict(Context request) {
    backend.handles().forgetPerishable(backend.table(request).checks());
    return backend.withVerdict(request, ExploredVerdict::verdict);
  }

  private void body(Context request) {
    Verdict verdict = verdict(request);
    Pages.send(
        request,
        "verdict",
        Map.of(
            "verdict", verdict, "links", Links.of(request), "notices", backend.notices(request)));
  }

  private void rows(Context request) {
    Form form = new Form(request);
    String reason = form.text("reason");
    backend.requireSameSource(request);
    backend.withVerdict(
        request,
        found ->
            reason.isEmpty()
                ? RowsView.send(request, "Every failing row", found.failingRows())
                : RowsView.send(
                    request,
                    reason,
                    form.has("accepted") ? found.acceptedRowsOf(reason) : found.rowsOf(reason)));
  }

  /** The figure is the one that the form states, and never a guess of the draft's. */
  private void draft(Context request) {
    TextFile file = backend.checks(backend.table(request)).requireSeen(new Form(request));
    Submission typed =
        new Submission(new Form(request), CheckForms.DRAFT, Map.of(), backend.columns(request));
    Map<String, Object> stated = typed.item();
    YamlEdit draft =
        backend
            .withProfile(request, found -> found.draftChecks(file.path()))
            .remove(List.of("measure"));
    YamlEdit checks =
        Patch.of(
            draft,
            List.of(),
            Items.only(draft, List.of("purpose")),
            stated,
            List.of("key", "columns", "rules"));
    typed.trying(
        checks,
        () -> backend.job(request, "Checking the rules", assay -> validated(assay, checks)));
    OpenTable table = backend.table(request);
    backend.save(request, file, checks, "draft the checks");
    // The first file has the tab's reading, and may have added to it.
    request.header(
        "HX-Redirect",
        (table.savedIn().isEmpty() ? table.looking(table.saved()) : table.links()).to("/verdict"));
  }

  static YamlEdit validated(Assay assay, YamlEdit checks) {
    assay.interactive().trial(checks).validateChecks();
    return checks;
  }

  private void addRule(Context request) {
    backend.requireSameSource(request);
    String id = new Form(request).text("finding");
    Map<String, Object> rule =
        backend.withProfile(
            request, found -> found.ruleAgainst(ProfileRoutes.finding(found.profile(), id)));
    TextFile file = backend.checks(backend.table(request));
    boolean known =
        file.yaml().root().find("rules").stream()
            .flatMap(rules -> rules.items().stream())
            .anyMatch(old -> old.get("name").text().equals(rule.get("name")));
    if (known) {
      Pages.saved(
          request,
          file.name() + " has the rule " + rule.get("name") + " already, so nothing was added.");
    } else {
      YamlEdit checks = file.yaml().append(List.of("rules"), rule);
      try {
        backend.job(request, "Checking the rules", assay -> validated(assay, checks));
      } catch (AssayException e) {
        // Unless the file has a mistake of its own, it is a type of its that the rule does not
        // suit.
        if (!file.exists()) {
          throw e;
        }
        backend.job(request, "Checking the rules", assay -> validated(assay, file.yaml()));
        throw new AssayException(
            "This finding is about cells as they are written, and "
                + file.name()
                + " gives their column a type. Those that lack it are on the Verdict page already.",
            e);
      }
      backend.save(request, file, checks, "add the rule " + rule.get("name"));
    }
    request.header("HX-Redirect", Links.of(request).to("/verdict"));
  }
}
