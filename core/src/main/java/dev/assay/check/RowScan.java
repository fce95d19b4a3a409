package dev.assay.check;

import dev.assay.check.rule.CheckedTable;
import dev.assay.check.rule.RowTest;
import dev.assay.check.rule.RuleScope;
import dev.assay.engine.Row;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import dev.assay.yaml.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Runs all tests of single rows together, and keeps the rows that fail any. */
final class RowScan {
  /**
   * A test, and the rows that each decision on it covers. A failing row is open, or else belongs to
   * the first decision that covers it.
   */
  record Entry(RowTest test, List<Expr> accepts) {}

  /** The rows that a test judged, and those that it could not. */
  record Coverage(long tested, long skipped) {}

  /** All rows, and what each test made of them. */
  record Totals(RowSum all, List<Coverage> tests) {}

  static final Symbol AMOUNT = Symbol.of("amount");
  static final Symbol UNKNOWN = Symbol.of("unknown");

  private final RuleScope scope;
  private final List<Entry> entries;
  private final boolean keepsCells;

  RowScan(RuleScope scope, List<Entry> entries, boolean keepsCells) {
    this.scope = scope;
    this.entries = entries;
    this.keepsCells = keepsCells;
  }

  /** NULL for a row that passes a test, 0 for an open one, and else its decision, from 1. */
  static Symbol state(int test) {
    return Symbol.of("state", test);
  }

  static Symbol copy(int test) {
    return Symbol.of("copy", test);
  }

  static Symbol example(int test) {
    return Symbol.of("example", test);
  }

  static Symbol cell(int column) {
    return Symbol.of("cell", column);
  }

  /** Each row's states, in the order of the tests, and then all else that is known of it. */
  Query judged() {
    List<Expr> items = ofFailingRows();
    items.addAll(coverage());
    return select(items);
  }

  private List<Expr> ofFailingRows() {
    List<Expr> items = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      items.add(Sql.as(stateOf(entries.get(i)), state(i)));
    }
    items.addAll(ofEveryRow());
    for (int i = 0; i < entries.size(); i++) {
      RowTest test = entries.get(i).test();
      int index = i;
      test.isCopy().ifPresent(isCopy -> items.add(Sql.as(isCopy, copy(index))));
      test.example().ifPresent(text -> items.add(Sql.as(text, example(index))));
    }
    if (scope.schema().has(Symbol.ROW)) {
      items.add(Symbol.ROW.column());
    }
    List<String> names = scope.schema().names();
    for (int i = 0; keepsCells && i < names.size(); i++) {
      items.add(Sql.as(scope.table().cell(names.get(i)).text(), cell(i)));
    }
    return items;
  }

  Totals totals() {
    List<Expr> counted = coverage();
    List<Expr> items = new ArrayList<>(List.of(Sql.as(RowSum.over(Sql.TRUE), "total")));
    for (Expr each : counted) {
      String name = ((Expr.Alias) each).name();
      items.add(Sql.as(Sql.expr("COUNTIF({0})", Sql.column(name)), name));
    }
    List<Expr> inner = new ArrayList<>(ofEveryRow());
    inner.addAll(counted);
    Row row = scope.engine().query(Sql.query("SELECT {0} FROM {1}", items, select(inner))).single();
    RowSum all = RowSum.of(row.get("total"));
    List<Coverage> tests = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      RowTest test = entries.get(i).test();
      long applied = test.tested().equals(Sql.TRUE) ? all.rows() : row.getLong(tested(i));
      long skipped = test.skipped().isEmpty() ? 0 : row.getLong(skipped(i));
      tests.add(new Coverage(applied - skipped, skipped));
    }
    return new Totals(all, tests);
  }

  FailedRows failing() {
    List<Expr> states =
        IntStream.range(0, entries.size()).mapToObj(i -> state(i).column()).toList();
    // DuckDB plans a long OR in quadratic time.
    Expr any = states.isEmpty() ? Sql.FALSE : Sql.expr("COALESCE({0}) IS NOT NULL", states);
    Query query = Sql.query("SELECT * FROM {0} WHERE {1}", select(ofFailingRows()), any);
    return new FailedRows(scope.engine(), scope.engine().materialise(query), entries);
  }

  private Query select(List<Expr> items) {
    return CheckedTable.over(scope.rows(), Sql.query("SELECT {0} FROM {1}", items, scope.rows()));
  }

  private static Expr stateOf(Entry entry) {
    List<Expr> cases = new ArrayList<>();
    entry.accepts().forEach(rows -> cases.addAll(List.of(rows, Sql.literal(cases.size() / 2 + 1))));
    return Sql.expr(
        "IF({0}, {1}, NULL)", entry.test().fails(), Sql.caseWhen(cases, Sql.literal(0)));
  }

  private List<Expr> ofEveryRow() {
    return List.of(
        Sql.as(scope.measure().map(Measure::amount).orElse(Sql.nullOf(Type.INT64)), AMOUNT),
        Sql.as(scope.measure().map(Measure::isUnknown).orElse(Sql.FALSE), UNKNOWN));
  }

  /** Whether a test applies to a row, and skips it, for the tests of which that is not known. */
  private List<Expr> coverage() {
    List<Expr> items = new ArrayList<>();
    for (int i = 0; i < entries.size(); i++) {
      RowTest test = entries.get(i).test();
      if (!test.tested().equals(Sql.TRUE)) {
        items.add(Sql.as(test.tested(), tested(i)));
      }
      if (test.skipped().isPresent()) {
        items.add(Sql.as(test.skipped().get(), skipped(i)));
      }
    }
    return items;
  }

  private static Symbol tested(int test) {
    return Symbol.of("tested", test);
  }

  private static Symbol skipped(int test) {
    return Symbol.of("skipped", test);
  }
}
