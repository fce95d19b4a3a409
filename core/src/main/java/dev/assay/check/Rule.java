package dev.assay.check;

import dev.assay.job.Job;
import dev.assay.report.Json;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.yaml.Measure;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One entry of a checks file. A new kind is one class, and one line in {@link ChecksReader}. */
interface Rule {
  /** What a rule needs in order to run. */
  record Scope(
      Job job,
      CheckedTable table,
      Optional<Measure> measure,
      List<Expr> order,
      String historyName) {
    Table rows() {
      return table.rows();
    }
  }

  /** A rule's work. Tests of single rows share one scan, and the others run by themselves. */
  sealed interface Probe permits RowTest, TableTest {}

  /** The outcome among those faults whose positions pass a test. */
  interface Among extends Function<IntPredicate, Outcome> {}

  /**
   * A test of the table as a whole.
   *
   * @param reads queries that are only compiled: to find mistakes early, and the columns to load
   */
  record TableTest(
      Terms terms,
      String kind,
      List<Query> reads,
      Optional<SeriesFaults> faults,
      Supplier<Among> run)
      implements Probe {
    TableTest(Terms terms, String kind, List<Query> reads, Supplier<Outcome> whole) {
      this(
          terms,
          kind,
          reads,
          Optional.empty(),
          () -> {
            Outcome outcome = whole.get();
            return chosen -> chosen.test(0) ? outcome : Outcome.sound(outcome.tested());
          });
    }
  }

  /**
   * How many things were tested and failed, in words and in detail, and the rows that they cover.
   */
  record Outcome(
      long tested, long faults, String message, List<Json> details, Optional<Expr> where) {
    static Outcome sound(long tested) {
      return new Outcome(tested, 0, "", List.of(), Optional.empty());
    }
  }

  static <T> List<T> among(List<T> faults, IntPredicate chosen) {
    return IntStream.range(0, faults.size()).filter(chosen).mapToObj(faults::get).toList();
  }

  /** Called twice: on the source, to check the rule, and on the loaded rows, to run it. */
  List<Probe> prepare(Scope scope);
}
