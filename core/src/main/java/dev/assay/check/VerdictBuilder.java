package dev.assay.check;

import dev.assay.check.rule.DriftMeasure;
import dev.assay.check.rule.RowTest;
import dev.assay.check.rule.RuleTest;
import dev.assay.check.rule.TableTest;
import dev.assay.error.AssayException;
import dev.assay.job.RunSeries;
import dev.assay.privacy.Failures;
import dev.assay.privacy.Privacy;
import dev.assay.report.Figures;
import dev.assay.report.Text;
import dev.assay.session.Secrets;
import dev.assay.source.ReadingDoubt;
import dev.assay.source.SetAside;
import dev.assay.source.Source;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Gathers what the tests found, and weighs each by its severity, tolerance and decisions. */
final class VerdictBuilder {
  private final CheckPlan plan;
  private final CheckPlan.Needs needs;
  private final Reasons wording;
  private final List<Reason> reasons = new ArrayList<>();
  private final List<Reason> accepted = new ArrayList<>();
  private final List<Reason> tolerated = new ArrayList<>();
  private final List<Verdict.RuleResult> broken = new ArrayList<>();
  private final List<Verdict.RuleResult> results = new ArrayList<>();
  private final Set<String> remarks = new LinkedHashSet<>();

  VerdictBuilder(CheckPlan plan, CheckPlan.Needs needs) {
    this.plan = plan;
    this.needs = needs;
    wording = new Reasons(plan.checks().measure().isPresent());
  }

  void add(RowTest test, RowScan.Coverage coverage, FailedRows.Sums sums) {
    List<Decision> decisions = plan.decisionsOn(test.id());
    List<Acceptance> acceptances =
        IntStream.range(0, decisions.size())
            .mapToObj(i -> wording.acceptance(decisions.get(i), sums.accepted().get(i)))
            .toList();
    Optional<Reason> excused = accept(wording.accepted(test, total(sums.accepted())), acceptances);
    Reason open = wording.open(test, sums);
    Verdict.Status status = weigh(test, open, excused, coverage.tested());
    record(status, open, excused, coverage, List.of());
    if (coverage.skipped() > 0) {
      remarks.add(
          test.id()
              + " skipped "
              + Figures.count(coverage.skipped(), "row")
              + (test.kind().equals("references")
                  ? ", where a part of the key is missing."
                  : ", where its condition is NULL."));
    }
  }

  /** {@code sums} are of the table's rows that the faults cover, if they cover any. */
  void add(TableOutcome outcome, Optional<FailedRows.Sums> sums) {
    TableTest test = outcome.test();
    List<Decision> decisions = plan.decisionsOn(test.id());
    List<RowSum> rows =
        sums.map(FailedRows.Sums::accepted)
            .orElse(Collections.nCopies(decisions.size(), RowSum.NONE));
    List<Acceptance> acceptances =
        IntStream.range(0, decisions.size())
            .mapToObj(
                i -> wording.acceptance(decisions.get(i), outcome.byDecision().get(i), rows.get(i)))
            .toList();
    Optional<Reason> excused =
        accept(wording.of(test, outcome.accepted(), total(rows)), acceptances);
    Reason open =
        wording.of(test, outcome.open(), sums.map(FailedRows.Sums::open).orElse(RowSum.NONE));
    TableTest.Result result = outcome.result();
    boolean learning =
        open.count().number() == 0
            && excused.isEmpty()
            && !result.measures().isEmpty()
            && result.measures().stream().allMatch(each -> each.judgement().band().isEmpty());
    Verdict.Status status =
        learning ? Verdict.Status.LEARNING : weigh(test, open, excused, result.tested());
    record(status, open, excused, new RowScan.Coverage(result.tested(), 0), result.measures());
    remarks.addAll(result.remarks());
  }

  void addBroken(String id, AssayException failure) {
    Text problem = Failures.sentence(failure, plan.job().session().wording());
    broken.add(
        new Verdict.RuleResult(
            id, Verdict.Status.BROKEN, 0, 0, Count.Unit.ROW, 0, problem, List.of(), columns(id)));
  }

  void noteMissingOrder() {
    if (plan.checks().order().isEmpty()) {
      remarks.add(
          "The table has no order, so of the rows under one key, the one that sorts first by all columns is kept. Set order_by to choose.");
    }
  }

  /** The rules whose faults stand. */
  List<String> reasonIds() {
    return reasons.stream().map(Reason::id).toList();
  }

  Verdict build(RowSum all, List<Verdict.Step> bridge, Privacy privacy) {
    ChecksFile checks = plan.checks();
    Source source = plan.unloaded().source().source();
    results.addAll(0, broken);
    Secrets secrets = plan.job().session().secrets();
    List<SetAside> setAside =
        source.reading().setAside().stream().map(line -> line.masked(secrets)).toList();
    addDamagedLines(setAside.stream().filter(SetAside::damaged).toList());
    requireSomethingTested(all.rows());
    source.reading().doubts().forEach(this::warn);
    noteIdleDecisions();
    remarks.addAll(checks.remarks());
    return new Verdict(
        secrets.mask(source.name()),
        checks.purpose(),
        all.rows(),
        checks
            .measure()
            .map(
                measure ->
                    new Verdict.Total(
                        measure.name(),
                        all.money(),
                        measure.where().map(Sql::text).map(Text::sql))),
        List.copyOf(reasons),
        List.copyOf(accepted),
        List.copyOf(tolerated),
        bridge,
        List.copyOf(results),
        setAside,
        List.copyOf(remarks),
        new Verdict.Basis(
            plan.job().now(),
            needs.dependsOnClock(),
            checks.where().map(Sql::text).map(Text::sql),
            RunSeries.given(plan.job().session()),
            privacy));
  }

  private Optional<Reason> accept(Reason reason, List<Acceptance> acceptances) {
    List<Acceptance> covering =
        acceptances.stream().filter(each -> each.count().number() > 0).toList();
    if (covering.isEmpty()) {
      return Optional.empty();
    }
    accepted.add(reason.acceptedBy(covering));
    return Optional.of(reason);
  }

  private Verdict.Status weigh(RuleTest test, Reason open, Optional<Reason> excused, long tested) {
    long faults = open.count().number();
    if (faults == 0 && excused.isPresent()) {
      return Verdict.Status.ACCEPTED;
    } else if (faults == 0 && tested == 0) {
      remarks.add(test.id() + " had nothing to test.");
      return Verdict.Status.UNTESTED;
    } else if (faults == 0) {
      return Verdict.Status.PASSED;
    } else if (test.settings().tolerates(faults, tested)) {
      tolerated.add(open);
      return Verdict.Status.TOLERATED;
    }
    reasons.add(open);
    return open.severity() == Severity.ERROR ? Verdict.Status.FAILED : Verdict.Status.WARNED;
  }

  private void record(
      Verdict.Status status,
      Reason open,
      Optional<Reason> excused,
      RowScan.Coverage coverage,
      List<DriftMeasure> measures) {
    long failed = open.count().number();
    Optional<Reason> shown = failed > 0 ? Optional.of(open) : excused;
    results.add(
        new Verdict.RuleResult(
            open.id(),
            status,
            coverage.tested(),
            failed,
            open.count().unit(),
            coverage.skipped(),
            shown.map(reason -> reason.sentence().plus(".")).orElse(Text.EMPTY),
            measures,
            columns(open.id())));
  }

  private void addDamagedLines(List<SetAside> damaged) {
    if (damaged.isEmpty()) {
      return;
    }
    SetAside first = damaged.get(0);
    Count lines = new Count(damaged.size(), Count.Unit.LINE);
    Text sentence =
        Text.format(
            "{} in no total, starting with {}:{} ({})",
            Figures.count(damaged.size(), "line is damaged and is", "lines are damaged and are"),
            first.file(),
            first.line(),
            first.reason());
    Reason reason =
        Reason.ofTheTable(
            CheckPlan.DAMAGED_LINES,
            lines,
            sentence,
            damaged.stream().map(SetAside::json).toList());
    List<Decision> decisions = plan.decisionsOn(reason.id());
    if (decisions.isEmpty()) {
      fail(reason);
    } else {
      accept(reason, List.of(new Acceptance(decisions.get(0), lines, 0, Optional.empty())));
    }
  }

  private void warn(ReadingDoubt doubt) {
    Count lines = new Count(doubt.lines(), Count.Unit.LINE);
    Text sentence = Text.of(plan.job().session().secrets().mask(doubt.sentence()));
    Reason reason =
        Reason.ofTheTable(doubt.kind().id(), Severity.WARNING, lines, sentence, List.of());
    List<Decision> decisions = plan.decisionsOn(reason.id());
    if (decisions.isEmpty()) {
      reasons.add(reason);
      record(
          Verdict.Status.WARNED,
          reason,
          Optional.empty(),
          new RowScan.Coverage(reason.rows(), 0),
          List.of());
    } else {
      accept(reason, List.of(new Acceptance(decisions.get(0), lines, 0, Optional.empty())));
    }
  }

  private void requireSomethingTested(long rows) {
    if (rows == 0) {
      Text where =
          plan.checks()
              .where()
              .map(rule -> Text.of(" where ").plus(Text.sql(Sql.text(rule))))
              .orElse(Text.EMPTY);
      fail(
          Reason.ofTheTable(
              "no_rows",
              Count.rows(0),
              Text.of("There are no rows to test").plus(where),
              List.of()));
    } else if (broken.isEmpty()
        && reasons.isEmpty()
        && results.stream().allMatch(result -> result.tested() == 0)) {
      fail(
          Reason.ofTheTable(
              "nothing_tested", Count.rows(0), Text.of("No rule had anything to test"), List.of()));
    }
  }

  private void noteIdleDecisions() {
    Set<String> ids = new HashSet<>();
    needs.ids().forEach(id -> ids.add(Schema.key(id)));
    for (Decision decision : plan.checks().decisions()) {
      String id = decision.finding();
      if (!ids.contains(Schema.key(id))) {
        remarks.add("No rule here gives " + id + ", so the decision on it changes nothing.");
      } else if (!plan.decisionsOn(id).contains(decision)) {
        remarks.add("The decision on " + id + " ended on " + decision.until().orElseThrow() + ".");
      }
    }
  }

  private void fail(Reason reason) {
    reasons.add(reason);
    record(
        Verdict.Status.FAILED,
        reason,
        Optional.empty(),
        new RowScan.Coverage(reason.rows(), 0),
        List.of());
  }

  private List<String> columns(String id) {
    return needs.columns().getOrDefault(id, List.of());
  }

  private static RowSum total(List<RowSum> sums) {
    return sums.stream().reduce(RowSum.NONE, RowSum::plus);
  }
}
