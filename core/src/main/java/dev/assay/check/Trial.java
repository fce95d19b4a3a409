package dev.assay.check;

import static java.util.Objects.requireNonNull;

import dev.assay.check.Verdict.RuleResult;
import dev.assay.check.Verdict.Status;
import dev.assay.engine.Capability;
import dev.assay.engine.Engine;
import dev.assay.engine.EngineException;
import dev.assay.engine.Row;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.report.Figures;
import dev.assay.source.SetAside;
import dev.assay.source.Sources;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.yaml.Measure;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of a checks file on one table. */
final class Trial {
  private static final int PASSES = 5;
  private final Job job;
  private final ChecksFile checks;
  private final TypedSource source;
  private final boolean keepsCells;
  private final List<Reason> reasons = new ArrayList<>();
  private final List<Reason> accepted = new ArrayList<>();
  private final List<Reason> tolerated = new ArrayList<>();
  private final List<RuleResult> results = new ArrayList<>();
  private final List<RowTest> counted = new ArrayList<>();
  private final Set<String> remarks = new LinkedHashSet<>();
  private @Nullable Supplier<Query> failingRows;

  Trial(Job job, ChecksFile checks, TypedSource source, boolean keepsCells) {
    this.job = job;
    this.checks = checks;
    this.source = source;
    this.keepsCells = keepsCells;
  }

  /**
   * Finds every mistake that can be found without running, and gives the columns that the rules
   * read.
   */
  Set<String> validate(CheckedTable table) {
    Rule.Scope scope = scope(table);
    checks.measure.ifPresent(measure -> measure.typeIn(table.rows().schema()));
    List<Rule.Probe> probes = probes(scope);
    List<Query> queries =
        new ArrayList<>(
            List.of(new RowScan(scope, rowTests(probes), this::decisions, keepsCells).judged()));
    for (Rule.Probe probe : probes) {
      if (probe instanceof Rule.TableTest test) {
        queries.addAll(test.reads());
        decisions(test.terms().name()).stream()
            .flatMap(decision -> decision.accept().stream())
            .forEach(
                rows ->
                    test.faults()
                        .orElseThrow(
                            () ->
                                new SqlException(
                                    rows.spot(),
                                    "The rule "
                                        + test.terms().name()
                                        + " is about the whole table, so a decision on it takes no 'accept'."))
                        .validate(rows));
      }
    }
    return queries.stream()
        .flatMap(query -> Sql.reads(query).stream())
        .filter(read -> read.table().equals(table.rows().name()))
        .map(Read::column)
        .collect(Collectors.toSet());
  }

  Verdict run() {
    job.costs().expectPasses(PASSES);
    CheckedTable unloaded = CheckedTable.of(source, checks);
    Set<String> needed = validate(unloaded);

    Rule.Scope scope = scope(unloaded.load(job, needed, checks.where));
    List<Rule.Probe> probes = probes(scope);
    RowScan scan = new RowScan(scope, rowTests(probes), this::decisions, keepsCells);
    Row totals;
    Table failing;
    try {
      totals = scan.totals();
      failing = scan.failing();
    } catch (EngineException e) {
      scan =
          new RowScan(
              scope, withoutBroken(scope, rowTests(probes), e), this::decisions, keepsCells);
      totals = scan.totals();
      failing = scan.failing();
    }
    long rows = Money.rows(totals.get("total"));
    scan.results(totals, failing).forEach(this::record);
    for (Rule.Probe probe : probes) {
      if (probe instanceof Rule.TableTest test) {
        run(test, scope, rows);
      }
    }
    aboutTheWhole(rows, scope);
    checks.decisions.stream()
        .map(Decision::finding)
        .filter(id -> ids(probes).stream().noneMatch(id::equalsIgnoreCase))
        .forEach(
            id ->
                remarks.add(
                    "No rule here gives " + id + ", so the decision on it changes nothing."));
    Table kept = failing;
    Expr why = scan.reasons(counted);
    Money total = Money.of(totals.get("total"));
    failingRows = () -> FailingRows.of(scope, kept, why);
    return new Verdict(
        source.source().name(),
        checks.purpose,
        rows,
        checks.measure.map(measure -> new Verdict.Total(measure.name(), total)),
        reasons,
        accepted,
        tolerated,
        scan.bridge(failing, counted),
        results,
        source.source().reading().setAside(),
        List.copyOf(remarks));
  }

  Query failingRows() {
    return requireNonNull(failingRows).get();
  }

  private Rule.Scope scope(CheckedTable table) {
    Schema schema = table.rows().schema();
    List<Expr> order = new ArrayList<>(checks.order);
    if (schema.find(Engine.ROW).isPresent()) {
      order.add(Sql.column(Engine.ROW));
    } else if (!job.engine().can(Capability.ROW_ORDER)) {
      schema.columns().stream()
          .filter(column -> column.type().isOrderable())
          .forEach(column -> order.add(Sql.column(column.name())));
    }
    return new Rule.Scope(job, table, checks.measure, order, job.folder().nameOf(checks.path));
  }

  private List<Rule.Probe> probes(Rule.Scope scope) {
    Map<String, Rule.Probe> probes = new LinkedHashMap<>();
    Predicate<Rule> isKey =
        rule -> rule instanceof UniqueRule unique && unique.role() == UniqueRule.Role.KEY;
    // A column's own entry replaces what the key implies for it, since it may have a tolerance.
    Stream.of(
            checks.rules.stream().filter(isKey),
            checks.columns.stream(),
            checks.rules.stream().filter(isKey.negate()))
        .<Rule>flatMap(rules -> rules)
        .flatMap(rule -> rule.prepare(scope).stream())
        .forEach(probe -> probes.put(id(probe), probe));
    return List.copyOf(probes.values());
  }

  private static List<RowTest> rowTests(List<Rule.Probe> probes) {
    return probes.stream().filter(RowTest.class::isInstance).map(RowTest.class::cast).toList();
  }

  private List<Decision> decisions(String id) {
    LocalDate today = LocalDate.ofInstant(job.now(), ZoneOffset.UTC);
    List<Decision> all =
        checks.decisions.stream()
            .filter(decision -> decision.finding().equalsIgnoreCase(id))
            .toList();
    all.stream()
        .filter(decision -> !decision.holdsOn(today))
        .forEach(
            decision ->
                remarks.add(
                    "The decision on " + id + " ended on " + decision.until().orElseThrow() + "."));
    return all.stream().filter(decision -> decision.holdsOn(today)).toList();
  }

  /** Runs each test alone, to learn which made the shared scan fail. */
  private List<RowTest> withoutBroken(
      Rule.Scope scope, List<RowTest> tests, EngineException failure) {
    if (isNotOfARule(failure)) {
      throw failure;
    }
    new RowScan(scope, List.of(), this::decisions, false).totals();
    return tests.stream()
        .filter(
            test ->
                attempt(
                        test.terms(),
                        () -> {
                          RowScan alone = new RowScan(scope, List.of(test), this::decisions, false);
                          alone.totals();
                          return alone.failing();
                        })
                    .isPresent())
        .toList();
  }

  private <T> Optional<T> attempt(Terms terms, Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (AssayException e) {
      if (e instanceof EngineException failure && isNotOfARule(failure)) {
        throw e;
      }
      results.add(new RuleResult(terms.name(), Status.BROKEN, 0, 0, 0, e.getMessage(), List.of()));
      return Optional.empty();
    }
  }

  private static boolean isNotOfARule(EngineException failure) {
    return failure.isCancelled()
        || TypedSource.isGuardFailure(failure)
        || Sources.isReadingFailure(failure);
  }

  private void record(RowScan.Result result) {
    if (result.accepted().rows() > 0) {
      accepted.add(result.accepted());
    }
    Status status =
        file(result.test().terms(), result.failing(), result.failing().rows(), result.tested());
    if (status == Status.FAILED || status == Status.WARNED) {
      counted.add(result.test());
    }
    if (result.skipped() > 0) {
      remarks.add(
          result.failing().id()
              + " skipped "
              + Figures.count(result.skipped(), "row")
              + ", where its condition is NULL.");
    }
    boolean onlyAccepted = status == Status.PASSED && result.accepted().rows() > 0;
    results.add(
        new RuleResult(
            result.failing().id(),
            onlyAccepted ? Status.ACCEPTED : status,
            result.tested(),
            result.failing().rows(),
            result.skipped(),
            onlyAccepted
                ? result.accepted().message()
                : result.failing().rows() == 0 ? "" : result.failing().message(),
            List.of()));
  }

  private void run(Rule.TableTest test, Rule.Scope scope, long rows) {
    Optional<Rule.Among> found =
        rows == 0 && !test.kind().equals("table")
            ? Optional.of(chosen -> Rule.Outcome.sound(0))
            : attempt(test.terms(), test.run());
    found.ifPresent(among -> record(test, scope, among));
  }

  private void record(Rule.TableTest test, Rule.Scope scope, Rule.Among among) {
    Terms terms = test.terms();
    Rule.Outcome all = among.apply(fault -> true);
    IntPredicate isExcused = excuses(test, all);
    Rule.Outcome excused = among.apply(isExcused);
    Rule.Outcome failing = among.apply(isExcused.negate());
    if (excused.faults() > 0) {
      accepted.add(reason(test, scope, excused).accepted(decisions(terms.name())));
    }
    boolean onlyAccepted = excused.faults() > 0 && failing.faults() == 0;
    Rule.Outcome shown = onlyAccepted ? excused : failing;
    results.add(
        new RuleResult(
            terms.name(),
            onlyAccepted
                ? Status.ACCEPTED
                : file(terms, reason(test, scope, failing), failing.faults(), all.tested()),
            all.tested(),
            shown.faults(),
            0,
            shown.faults() == 0 ? "" : shown.message() + ".",
            test.kind().equals("drift") ? all.details() : List.of()));
  }

  private IntPredicate excuses(Rule.TableTest test, Rule.Outcome all) {
    List<Decision> decisions = decisions(test.terms().name());
    if (decisions.isEmpty()
        || all.faults() == 0
        || decisions.stream().anyMatch(decision -> decision.accept().isEmpty())) {
      return fault -> !decisions.isEmpty();
    }
    return test.faults()
            .orElseThrow()
            .covered(
                job.engine(),
                all.details(),
                Sql.or(decisions.stream().flatMap(decision -> decision.accept().stream()).toList()))
        ::contains;
  }

  private Reason reason(Rule.TableTest test, Rule.Scope scope, Rule.Outcome outcome) {
    Expr amount = checks.measure.map(Measure::amount).orElse(Sql.nullOf(Type.INT64));
    Expr isUnknown = checks.measure.map(Measure::isUnknown).orElse(Sql.FALSE);
    Optional<Object> sums =
        outcome
            .where()
            .filter(where -> outcome.faults() > 0)
            .map(
                where ->
                    job.engine()
                        .query(
                            Sql.query(
                                "SELECT {0} FROM {1}",
                                Money.over(where, amount, isUnknown), scope.rows()))
                        .single()
                        .get(0));
    return new Reason(
        test.terms().name(),
        test.kind(),
        Optional.empty(),
        test.terms().severity(),
        sums.map(Money::rows).orElse(outcome.faults()),
        sums.filter(found -> checks.measure.isPresent()).map(Money::of),
        outcome.message() + ".",
        List.of(),
        outcome.details(),
        List.of());
  }

  private Status file(Terms terms, Reason reason, long faults, long tested) {
    if (faults == 0) {
      if (tested == 0) {
        remarks.add(terms.name() + " had nothing to test.");
      }
      return tested == 0 ? Status.UNTESTED : Status.PASSED;
    }
    if (terms.tolerates(faults, tested)) {
      tolerated.add(reason);
      return Status.TOLERATED;
    }
    reasons.add(reason);
    return terms.severity() == Severity.ERROR ? Status.FAILED : Status.WARNED;
  }

  private void aboutTheWhole(long rows, Rule.Scope scope) {
    List<SetAside> damaged = source.source().reading().damaged();
    if (!damaged.isEmpty()) {
      Reason reason =
          Reason.plain(
              "damaged_lines",
              Severity.ERROR,
              damaged.size(),
              Figures.count(damaged.size(), "line is damaged and is", "lines are damaged and are")
                  + " in no total, starting with "
                  + damaged.get(0).file()
                  + ":"
                  + damaged.get(0).line()
                  + " ("
                  + damaged.get(0).reason()
                  + ").",
              damaged.stream().map(SetAside::json).toList());
      if (decisions(reason.id()).isEmpty()) {
        fail(reason);
      } else {
        accepted.add(reason.accepted(decisions(reason.id())));
      }
    }
    if (rows == 0) {
      fail(
          Reason.plain(
              "no_rows",
              Severity.ERROR,
              0,
              "There are no rows to test"
                  + (checks.where.isPresent() ? " where " + Sql.text(checks.where.get()) : "")
                  + ".",
              List.of()));
    } else if (results.stream().allMatch(result -> result.status() == Status.UNTESTED)) {
      fail(
          Reason.plain(
              "nothing_tested", Severity.ERROR, 0, "No rule had anything to test.", List.of()));
    }
    if (checks.order.isEmpty()
        && scope.rows().schema().find(Engine.ROW).isEmpty()
        && counted.stream().anyMatch(test -> test.isCopy().isPresent())) {
      remarks.add(
          "The table has no order, so of the rows under one key, the one that sorts first by all columns is kept. Set order_by to choose.");
    }
  }

  private void fail(Reason reason) {
    reasons.add(reason);
    results.add(
        new RuleResult(
            reason.id(),
            Status.FAILED,
            reason.rows(),
            reason.rows(),
            0,
            reason.message(),
            List.of()));
  }

  /** The ids that the file's reasons can have. */
  List<String> ids(CheckedTable table) {
    return ids(probes(scope(table)));
  }

  private static List<String> ids(List<Rule.Probe> probes) {
    return Stream.concat(probes.stream().map(Trial::id), Stream.of("damaged_lines")).toList();
  }

  private static String id(Rule.Probe probe) {
    return (probe instanceof RowTest test ? test.terms() : ((Rule.TableTest) probe).terms()).name();
  }
}
