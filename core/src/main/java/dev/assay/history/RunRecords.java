package dev.assay.history;

import dev.assay.check.Verdict;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.measure.Summary;
import dev.assay.recipe.RunResult;
import dev.assay.recipe.StepAccount;
import dev.assay.report.Mask;
import dev.assay.report.Text;
import dev.assay.workspace.ColumnRecord;
import dev.assay.workspace.RuleRecord;
import dev.assay.workspace.RunRecord;
import java.util.List;
import java.util.stream.Stream;

/** Takes from each kind of result what the history follows. */
final class RunRecords {
  private RunRecords() {}

  static RunRecord.Profiled of(Profile profile) {
    return new RunRecord.Profiled(
        profile.rows(),
        profile.findings().size(),
        profile.columns().stream().map(column -> of(column, profile.rows())).toList());
  }

  static RunRecord of(Verdict verdict) {
    return new RunRecord.Checked(
        verdict.rows(),
        verdict.reasons().size(),
        verdict.measure().map(total -> new RunRecord.Sum(total.name(), total.money().amount())),
        rules(verdict));
  }

  static RunRecord of(RunResult result, Mask mask) {
    return new RunRecord.Ran(
        result.rowsIn(),
        result.rowsOut(),
        result.rowsRejected(),
        result.steps().stream().map(step -> of(step, mask)).toList(),
        Text.sql(result.sql()).masked(mask).toString(),
        result.checks().map(RunRecords::rules).orElse(List.of()),
        Stream.concat(Stream.of(result.destination().name()), result.rejects().stream()).toList(),
        result.addedTo());
  }

  /** A rule that could not run has no figures. */
  static List<RuleRecord> rules(Verdict verdict) {
    return verdict.rules().stream()
        .filter(rule -> rule.status() != Verdict.Status.BROKEN)
        .map(RunRecords::of)
        .toList();
  }

  private static RuleRecord of(Verdict.RuleResult rule) {
    boolean stands =
        rule.status() == Verdict.Status.FAILED || rule.status() == Verdict.Status.WARNED;
    return new RuleRecord(
        rule.id(),
        rule.tested(),
        rule.failed(),
        stands
            && rule.measures().stream()
                .anyMatch(each -> each.fixed() && each.judgement().isFlagged()),
        rule.measures().stream()
            .map(
                each ->
                    new RuleRecord.Measured(
                        each.metric(), each.column(), each.value(), each.error()))
            .toList());
  }

  private static RunRecord.StepCounts of(StepAccount step, Mask mask) {
    return new RunRecord.StepCounts(
        step.verb(),
        Text.sql(step.subject()).masked(mask).toString(),
        step.counts().rowsIn(),
        step.counts().rowsOut(),
        step.counts().filtered(),
        step.counts().rejected(),
        step.nulled().values().stream().mapToLong(Long::longValue).sum());
  }

  private static ColumnRecord of(ColumnProfile column, long rows) {
    return new ColumnRecord(
        column.name(),
        column.type().toString(),
        column.mainKind().toString(),
        column.missing(),
        column.distinct(),
        rows - column.missing(),
        column.min(),
        column.max(),
        column
            .summary()
            .flatMap(Summary::totals)
            .map(
                totals ->
                    new ColumnRecord.Sums(
                        totals.sum(), totals.mean(), totals.deviation().orElse(0))),
        column.summary().map(Summary::quantiles).orElse(List.of()).stream()
            .map(each -> new ColumnRecord.Point(each.share(), each.value()))
            .toList(),
        column.top().stream()
            .map(each -> new ColumnRecord.Common(each.value(), each.count()))
            .toList());
  }
}
