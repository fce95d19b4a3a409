package dev.assay.studio.page;

import dev.assay.check.Acceptance;
import dev.assay.check.Decision;
import dev.assay.check.Money;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.interactive.Expressions;
import dev.assay.studio.web.Form;
import dev.assay.studio.web.Links;
import dev.assay.studio.web.Pages;
import dev.assay.studio.web.Refusal;
import dev.assay.studio.web.Remedies;
import dev.assay.studio.work.Backend;
import dev.assay.studio.work.TextFile;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Recording and withdrawing what the data's owner said. A decision covers what was shown of it. */
public final class DecisionRoutes {
  private final Backend backend;

  public DecisionRoutes(Backend backend) {
    this.backend = backend;
  }

  public void addTo(RoutesConfig routes) {
    routes.get("/decision", this::form);
    routes.post(
        "/decision/coverage",
        request ->
            Pages.send(
                request, "coverage", Map.of("covered", coverage(request, decision(request)))));
    routes.post("/decision/save", this::save);
    routes.post("/decision/withdraw", this::withdraw);
  }

  /** Such as "10 rows, 1,051.00". */
  public static String extent(String count, Optional<Money> money) {
    return count + money.map(found -> ", " + found.describe()).orElse("");
  }

  private void form(Context request) {
    Form form = new Form(request);
    backend.requireSameSource(request);
    Pages.send(
        request,
        "decide",
        Map.of(
            "links",
            Links.of(request),
            "reason",
            form.text("reason"),
            "covered",
            form.text("covered"),
            "columns",
            backend.columns(request),
            "unasked",
            backend.countsUnasked(request)));
  }

  private Decision decision(Context request) {
    Form form = new Form(request);
    LocalDate today = backend.workspace().today();
    Optional<LocalDate> until = form.read("until", Decision::day);
    if (until.filter(today::isAfter).isPresent()) {
      throw Refusal.of("until", "That day has passed, so the decision would cover nothing.");
    }
    List<String> columns = backend.columns(request);
    return new Decision(
        form.text("reason"),
        form.optional("why").orElse("Not said yet."),
        form.optional("by"),
        Optional.of(today),
        form.read(
            "accept",
            rows ->
                Expressions.parse(
                    Expressions.withNamesQuoted(rows, columns), Place.startOf("accept"))),
        until);
  }

  private String coverage(Context request, Decision decision) {
    Path checks = backend.table(request).checks();
    Optional<Acceptance> covered;
    try {
      covered =
          backend.job(
              request,
              "Counting what it covers",
              assay -> assay.interactive().coverage(checks, decision));
    } catch (AssayException e) {
      throw decision.accept().isPresent() ? Refusal.of("accept", Remedies.problem(e)) : e;
    }
    return covered
        .map(found -> extent(found.extent(), found.money()))
        .orElseThrow(
            () ->
                Refusal.of(
                    "accept",
                    "This covers nothing that is in doubt, so there is nothing to accept."));
  }

  private void save(Context request) {
    Form form = new Form(request);
    TextFile file = backend.checks(backend.table(request)).requireSeen(form);
    String unused = form.required("why");
    backend.requireSameSource(request);
    Decision decision = decision(request);
    String covered = coverage(request, decision);
    if (!covered.equals(form.text("covered"))) {
      form.confirm("This decision covers " + covered + ".", "Accept these");
    }
    backend
        .edits()
        .change(
            List.of(file),
            () ->
                backend.act(
                    request,
                    "Recording the decision",
                    assay -> assay.decide(file.path(), decision)),
            "record a decision on " + decision.finding());
    Pages.saved(request, "Accepted " + covered + ".").status(HttpStatus.NO_CONTENT);
  }

  private void withdraw(Context request) {
    Form form = new Form(request);
    TextFile file = backend.checks(backend.table(request)).requireSeen(form);
    Decision decision =
        backend
            .job(
                request,
                "Reading the decisions",
                assay -> assay.interactive().decisions(file.path()))
            .get(form.number("at").orElseThrow());
    backend
        .edits()
        .change(
            List.of(file),
            () ->
                backend.act(
                    request,
                    "Withdrawing the decision",
                    assay -> assay.interactive().withdraw(file.path(), decision)),
            "withdraw the decision on " + decision.finding());
    Pages.saved(request, "Withdrew the decision on " + decision.finding() + ".")
        .status(HttpStatus.NO_CONTENT);
  }
}
