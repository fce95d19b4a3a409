package dev.assay.check;

import dev.assay.check.rule.RowTest;
import dev.assay.check.rule.RuleScope;
import dev.assay.check.rule.RuleTest;
import dev.assay.check.rule.TableTest;
import dev.assay.engine.EngineException;
import dev.assay.error.AssayException;
import dev.assay.privacy.Privacy;
import dev.assay.source.Source;
import dev.assay.source.StoredSource;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One run of a checks file on one table: it loads the rows, runs the tests, and gives the verdict.
 */
final class CheckRun {
  private static final int PASSES = 5;
  private static final int CELLS_LOOKED_AT = 20_000;

  private record Scanned(RowScan.Totals totals, FailedRows failed) {}

  private final CheckPlan plan;
  private final boolean keepsCells;
  private final CheckPlan.Needs needs;
  private final RuleScope scope;
  private final VerdictBuilder verdict;

  /** With {@code keepsCells}, the failing rows can be listed. */
  CheckRun(CheckPlan plan, boolean keepsCells) {
    this.plan = plan;
    this.keepsCells = keepsCells;
    plan.job().costs().expectPasses(PASSES);
    needs = plan.validate(keepsCells);
    RuleScope unloaded = plan.scope(plan.unloaded());
    plan.checks().rules().forEach(rule -> rule.requireSoundKeys(unloaded));
    scope = plan.scope(plan.unloaded().load(plan.job(), needs.reads(), needs.asText()));
    verdict = new VerdictBuilder(plan, needs);
  }

  VerdictRows run() {
    List<RuleTest> tests = plan.tests(scope);
    List<TableOutcome> outcomes = runTableTests(tests);
    List<RowScan.Entry> entries = new ArrayList<>(plan.entries(tests));
    outcomes.forEach(outcome -> outcome.rows().ifPresent(entries::add));
    Scanned scanned = scanAroundBroken(entries);

    List<RowScan.Entry> ran = scanned.failed().entries();
    List<FailedRows.Sums> sums = scanned.failed().sums();
    Map<String, Integer> positions = new HashMap<>();
    ran.forEach(entry -> positions.put(entry.test().id(), positions.size()));
    for (RuleTest test : tests) {
      Integer at = positions.get(test.id());
      if (test instanceof RowTest rowTest && at != null) {
        verdict.add(rowTest, scanned.totals().tests().get(at), sums.get(at));
      }
    }
    for (TableOutcome outcome : outcomes) {
      Integer at = positions.get(outcome.test().id());
      if (at != null || outcome.rows().isEmpty()) {
        verdict.add(outcome, Optional.ofNullable(at).map(sums::get));
      }
    }
    List<Integer> doubted =
        verdict.reasonIds().stream().filter(positions::containsKey).map(positions::get).toList();
    if (!scope.schema().has(Symbol.ROW)
        && doubted.stream().anyMatch(at -> ran.get(at).test().isCopy().isPresent())) {
      verdict.noteMissingOrder();
    }
    return new VerdictRows(
        verdict.build(scanned.totals().all(), scanned.failed().bridge(doubted), privacy()),
        new FailingRows(scope, scanned.failed()),
        positions,
        outcomes);
  }

  private List<TableOutcome> runTableTests(List<RuleTest> tests) {
    List<TableTest> ofTheTable =
        tests.stream().filter(TableTest.class::isInstance).map(TableTest.class::cast).toList();
    Query any = Sql.query("SELECT 1 FROM {0} LIMIT 1", scope.rows());
    boolean empty = !ofTheTable.isEmpty() && scope.engine().query(any).isEmpty();
    List<TableOutcome> outcomes = new ArrayList<>();
    for (TableTest test : ofTheTable) {
      try {
        TableTest.Result result =
            empty && !test.kind().equals("table") ? TableTest.Result.untested() : test.run().get();
        outcomes.add(TableOutcome.of(test, result, plan.acceptsOn(test.id())));
      } catch (AssayException e) {
        verdict.addBroken(test.id(), ofARule(e));
      }
    }
    return outcomes;
  }

  private Scanned scanAroundBroken(List<RowScan.Entry> entries) {
    try {
      return scan(entries, keepsCells);
    } catch (EngineException e) {
      ofARule(e);
      // If the measure fails, no rule is to blame.
      scan(List.of(), false);
      return scan(working(entries), keepsCells);
    }
  }

  /** Halves the tests until it finds those that make the shared scan fail. */
  private List<RowScan.Entry> working(List<RowScan.Entry> entries) {
    try {
      scan(entries, false);
      return entries;
    } catch (EngineException e) {
      ofARule(e);
      if (entries.size() == 1) {
        verdict.addBroken(entries.get(0).test().id(), e);
        return List.of();
      }
      int half = entries.size() / 2;
      return Stream.of(entries.subList(0, half), entries.subList(half, entries.size()))
          .flatMap(part -> working(part).stream())
          .toList();
    }
  }

  private Scanned scan(List<RowScan.Entry> entries, boolean withCells) {
    RowScan scan = new RowScan(scope, entries, withCells);
    return new Scanned(scan.totals(), scan.failing());
  }

  /**
   * Throws a failure again unless a rule is at fault, and not the source or the user's cancelling.
   */
  private static AssayException ofARule(AssayException failure) {
    if (failure instanceof EngineException engine && engine.concernsTheJob()) {
      throw failure;
    }
    return failure;
  }

  /** Text has been sampled already. Of any other table, some of the loaded rows are looked at. */
  private Privacy privacy() {
    Source source = scope.table().source().source();
    List<String> read = plan.unloaded().loadedAmong(needs.reads());
    List<String> used = plan.unloaded().columnsAmong(needs.reads());
    if (!source.files().isEmpty() && used.stream().anyMatch(source::isText)) {
      return Privacy.of(source.sample(), used);
    }
    if (read.isEmpty()) {
      return Privacy.UNKNOWN;
    }
    List<Expr> cells = Sql.columns(read);
    Query some =
        Sql.query(
            "SELECT {0} FROM {1} LIMIT {2}",
            cells, scope.rows(), Math.min(1000, CELLS_LOOKED_AT / read.size() + 20));
    return Privacy.of(StoredSource.sample(scope.engine().query(some), false), read);
  }
}
