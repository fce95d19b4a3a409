package dev.assay.studio;

import static java.util.Objects.requireNonNull;

import dev.assay.check.CheckOptions;
import dev.assay.check.Checker;
import dev.assay.check.Decision;
import dev.assay.check.DecisionEditor;
import dev.assay.check.Verdict;
import dev.assay.check.VerdictRows;
import dev.assay.error.Place;
import dev.assay.history.Recorder;
import dev.assay.job.Job;
import dev.assay.session.Session;
import dev.assay.sql.Sql;
import dev.assay.suggest.draft.ChecksDraft;
import dev.assay.yaml.YamlEdit;
import dev.assay.yaml.YamlFile;
import dev.assay.yaml.YamlText;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.nio.file.Files;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** The verdict, and changes to its checks file. */
final class VerdictView {
  private final Desk desk;

  VerdictView(Desk desk) {
    this.desk = desk;
  }

  void addTo(RoutesConfig routes) {
    routes.get("/verdict", this::page);
    routes.get(
        "/verdict/body",
        request -> {
          Subject subject = desk.subject(request);
          Pages.send(
              request, "verdict", Map.of("verdict", verdict(subject), "links", subject.links()));
        });
    routes.get(
        "/verdict/report",
        request ->
            request
                .contentType("text/html; charset=utf-8")
                .header("Content-Disposition", "attachment; filename=verdict.html")
                .result(ReportPage.of(verdict(desk.subject(request)), ReportPage.Personal.MASKED)));
    routes.get("/verdict/rows", this::rows);
    routes.get(
        "/verdict/decide",
        request ->
            Pages.send(
                request,
                "decide",
                Map.of(
                    "links",
                    desk.subject(request).links(),
                    "reason",
                    new Form(request).text("reason"))));
    routes.post("/verdict/decide", this::decide);
    routes.post("/verdict/draft", this::draft);
    routes.post("/verdict/rule", this::addRule);
    routes.post("/verdict/text", this::saveText);
  }

  private void page(Context request) {
    Subject subject = desk.subject(request);
    String text = Files.exists(subject.checks()) ? YamlFile.text(subject.checks()) : "";
    Pages.send(
        request,
        "verdictPage",
        Map.of(
            "subject",
            subject,
            "text",
            text,
            "version",
            text.isEmpty() ? "" : Edits.version(YamlEdit.read(subject.checks()))));
  }

  private <R> R withRows(Subject subject, BiFunction<Job, VerdictRows, R> work) {
    return desk.with(
        VerdictRows.class,
        List.of(subject.checks(), YamlFile.text(subject.checks())),
        job -> new Recorder(job).inspect(subject.checks(), CheckOptions.DEFAULT),
        work);
  }

  private Verdict verdict(Subject subject) {
    return withRows(subject, (job, found) -> found.verdict());
  }

  private void rows(Context request) {
    Optional<String> reason = new Form(request).optional("reason");
    withRows(
        desk.subject(request),
        (job, found) ->
            Drill.send(
                request,
                job,
                reason.orElse("Every failing row"),
                reason.map(found::rowsOf).orElseGet(found::failingRows)));
  }

  private void draft(Context request) {
    Subject subject = desk.subject(request);
    Form form = new Form(request);
    YamlEdit draft =
        YamlEdit.of(
            desk.withStudy(
                subject, (job, study) -> ChecksDraft.of(study, subject.source(), subject.checks())),
            subject.checks());
    YamlEdit stated = draft.set(List.of("purpose"), form.required("purpose"));
    if (form.optional("sum").isPresent()) {
      Map<String, Object> measure =
          new LinkedHashMap<>(Map.of("name", form.optional("name").orElse("total")));
      measure.put("sum", form.required("sum"));
      form.optional("where").ifPresent(where -> measure.put("where", where));
      stated = stated.setBefore("measure", new YamlText.Inline(measure), List.of("key", "columns"));
    }
    save(request, subject, draft, stated);
  }

  private void addRule(Context request) {
    Subject subject = desk.subject(request);
    Map<String, Object> rule =
        ChecksDraft.ruleAgainst(
            desk.withStudy(
                subject,
                (job, study) ->
                    ProfileView.finding(study.profile(), new Form(request).text("finding"))));
    YamlEdit checks =
        Files.exists(subject.checks())
            ? YamlEdit.read(subject.checks())
            : YamlEdit.of(
                "assay: 1\n"
                    + YamlText.block(
                        Map.of(
                            "source",
                            subject.sourceFor(subject.checks(), subject.source().options())))
                    + "purpose: any use\n",
                subject.checks());
    boolean known =
        checks.root().find("rules").stream()
            .flatMap(rules -> rules.items().stream())
            .anyMatch(old -> old.get("name").text().equals(rule.get("name")));
    save(request, subject, checks, known ? checks : checks.append(List.of("rules"), rule));
  }

  private void saveText(Context request) {
    Subject subject = desk.subject(request);
    Form form = new Form(request);
    save(
        request,
        subject,
        Edits.requireSeen(YamlEdit.read(subject.checks()), form),
        YamlEdit.of(form.text("text"), subject.checks()));
  }

  private void save(Context request, Subject subject, YamlEdit before, YamlEdit after) {
    try (Session session = desk.newSession()) {
      new Checker(Job.start(session)).validate(after.root());
    }
    desk.edits.save(before, after);
    request.header("HX-Redirect", requireNonNull(subject.links().to("/verdict")));
  }

  private void decide(Context request) {
    Form form = new Form(request);
    try (Session session = desk.newSession()) {
      new DecisionEditor(Job.start(session), desk.subject(request).checks())
          .add(
              new Decision(
                  form.required("reason"),
                  form.required("why"),
                  form.optional("by"),
                  Optional.of(LocalDate.ofInstant(session.now(), ZoneId.systemDefault())),
                  form.optional("accept").map(rows -> Sql.parseExpr(rows, Place.startOf("rows"))),
                  form.optional("until").map(Decision::day)));
    }
    request.header("HX-Refresh", "true");
  }
}
