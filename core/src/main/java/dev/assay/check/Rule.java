package dev.assay.check;

import dev.assay.report.Json;
import dev.assay.session.Session;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Table;
import dev.assay.yaml.Measure;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** One entry of a checks file. A new kind is one class, and one line in {@link ChecksReader}. */
interface Rule {
  /** What a rule needs in order to run. */
  record Scope(
      Session session,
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

  /**
   * A test of the table as a whole.
   *
   * @param reads queries that are only compiled: to find mistakes early, and the columns to load
   */
  record TableTest(Terms terms, String kind, List<Query> reads, Supplier<Outcome> run)
      implements Probe {}

  /**
   * How many things were tested and failed, in words and in detail, and the rows that they cover.
   */
  record Outcome(
      long tested, long faults, String message, List<Json> details, Optional<Expr> where) {}

  /** Called twice: on the source, to check the rule, and on the loaded rows, to run it. */
  List<Probe> prepare(Scope scope);
}
