package dev.assay.check;

import dev.assay.check.rule.CheckedTable;
import dev.assay.check.rule.RowTest;
import dev.assay.check.rule.Rule;
import dev.assay.check.rule.RuleScope;
import dev.assay.check.rule.RuleTest;
import dev.assay.check.rule.TableTest;
import dev.assay.engine.Capability;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.job.Job;
import dev.assay.job.RunSeries;
import dev.assay.source.ReadingDoubt;
import dev.assay.source.type.TypedSource;
import dev.assay.sql.Sql;
import dev.assay.sql.analysis.QueryAnalysis;
import dev.assay.sql.analysis.Read;
import dev.assay.sql.function.Volatility;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.SqlException;
import dev.assay.sql.tree.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A checks file and its table: the tests that they make, and the mistakes that show unrun. */
final class CheckPlan {
  static final String DAMAGED_LINES = "damaged_lines";

  /**
   * What the tests need.
   *
   * @param asText those of the reads that need their cells as written
   * @param columns the source's columns that each test reads, by its id
   * @param dependsOnClock whether the same table may get another verdict on another run
   */
  record Needs(
      Set<Read> reads,
      Set<Read> asText,
      Map<String, List<String>> columns,
      boolean dependsOnClock) {
    /** The ids that the file's reasons can have. */
    List<String> ids() {
      Stream<String> ofReading =
          Stream.concat(
              Stream.of(DAMAGED_LINES),
              Stream.of(ReadingDoubt.Kind.values()).map(ReadingDoubt.Kind::id));
      return Stream.concat(columns.keySet().stream(), ofReading).toList();
    }
  }

  private final Job job;
  private final ChecksFile checks;
  private final RunSeries series;
  private final CheckedTable unloaded;
  private final Map<String, List<Decision>> holding = new HashMap<>();

  CheckPlan(Job job, ChecksFile checks, TypedSource source, RunSeries series) {
    this.job = job;
    this.checks = checks;
    this.series = series;
    unloaded = CheckedTable.of(source, checks.columns(), checks.where());
    for (Decision decision : checks.decisions()) {
      if (decision.holdsOn(job.session().runDate())) {
        holding
            .computeIfAbsent(Schema.key(decision.finding()), id -> new ArrayList<>())
            .add(decision);
      }
    }
  }

  static CheckPlan of(Job job, ChecksFile checks, TypedSource source) {
    RunSeries series = RunSeries.ofFile(job, checks.path(), Optional.empty());
    return new CheckPlan(job, checks, source, series);
  }

  Job job() {
    return job;
  }

  ChecksFile checks() {
    return checks;
  }

  CheckedTable unloaded() {
    return unloaded;
  }

  /** The decisions on a reason that have not ended. */
  List<Decision> decisionsOn(String id) {
    return holding.getOrDefault(Schema.key(id), List.of());
  }

  /** What each of those decisions covers. Never NULL. */
  List<Expr> acceptsOn(String id) {
    return decisionsOn(id).stream()
        .map(decision -> decision.accept().map(RowTest::isTrue).orElse(Sql.TRUE))
        .toList();
  }

  /** Finds every mistake that can be found without running. */
  Needs validate(boolean keepsCells) {
    RuleScope scope = scope(unloaded);
    checks.measure().ifPresent(measure -> measure.typeIn(scope.schema()));
    List<RuleTest> tests = tests(scope);
    List<RowScan.Entry> entries = entries(tests);
    RowScan scan = new RowScan(scope, entries, keepsCells);
    QueryAnalysis rows = Sql.analyse(scan.judged());
    Set<Read> reads = new HashSet<>(rows.reads());
    Set<Read> asText = new HashSet<>(rows.asText());
    Map<String, List<String>> columns = new LinkedHashMap<>();
    for (int i = 0; i < entries.size(); i++) {
      columns.put(
          entries.get(i).test().id(), unloaded.columnsAmong(rows.columns().get(i).inputs()));
    }
    boolean clock =
        rows.volatility() != Volatility.STABLE
            || checks.decisions().stream().anyMatch(decision -> decision.until().isPresent());
    for (RuleTest each : tests) {
      if (each instanceof TableTest test) {
        validateDecisions(test);
        List<QueryAnalysis> queries = test.reads().stream().map(Sql::analyse).toList();
        queries.forEach(query -> reads.addAll(query.reads()));
        queries.forEach(query -> asText.addAll(query.asText()));
        columns.put(test.id(), unloaded.columnsAmong(queries.get(0).reads()));
        clock |=
            test.dependsOnClock()
                || queries.stream().anyMatch(query -> query.volatility() != Volatility.STABLE);
      }
    }
    return new Needs(reads, asText, columns, clock);
  }

  private void validateDecisions(TableTest test) {
    for (Decision decision : decisionsOn(test.id())) {
      Expr accept = decision.accept().orElse(null);
      if (accept != null && test.faultColumns().isEmpty()) {
        throw new SqlException(
            accept.spot(),
            "The rule "
                + test.id()
                + " is about the whole table, so a decision on it takes no 'accept'.");
      } else if (accept != null) {
        Sql.analyse(RowTest.isTrue(accept), test.faultColumns().get());
      }
    }
  }

  RuleScope scope(CheckedTable table) {
    Schema schema = table.rows().schema();
    List<Expr> order = new ArrayList<>(checks.order());
    if (schema.has(Symbol.ROW)) {
      order.add(Symbol.ROW.column());
    } else if (!job.engine().can(Capability.ROW_ORDER)) {
      schema.columns().stream()
          .filter(column -> column.type().isOrderable())
          .forEach(column -> order.add(Sql.column(column.name())));
    }
    return new RuleScope(job, table, checks.measure(), order, series);
  }

  List<RuleTest> tests(RuleScope scope) {
    Map<String, RuleTest> tests = new LinkedHashMap<>();
    for (Rule rule : checks.rules()) {
      for (RuleTest test : rule.prepare(scope)) {
        RuleTest earlier = tests.put(test.id(), test);
        // A column's own entry replaces what the key implies for it, since it may have a tolerance.
        if (earlier != null && !earlier.kind().equals(test.kind())) {
          throw new AssayException(
              Place.startOf(checks.path().toString()),
              "The rule " + test.id() + " has the id of a column's reason. Rename it.");
        }
      }
    }
    return List.copyOf(tests.values());
  }

  /** The tests of single rows, each with its decisions. */
  List<RowScan.Entry> entries(List<RuleTest> tests) {
    return tests.stream()
        .filter(RowTest.class::isInstance)
        .map(test -> new RowScan.Entry((RowTest) test, acceptsOn(test.id())))
        .toList();
  }
}
