package dev.assay.check;

import dev.assay.check.rule.Faults;
import dev.assay.check.rule.RowTest;
import dev.assay.check.rule.RuleSettings;
import dev.assay.check.rule.TableTest;
import dev.assay.report.Text;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a test of the whole table found, with its faults shared out among the decisions on it.
 *
 * @param byDecision for each decision, the faults that it is the first to cover
 */
record TableOutcome(
    TableTest test,
    TableTest.Result result,
    Faults open,
    Faults accepted,
    List<Faults> byDecision) {
  /** {@code accepts} has a condition for each decision, and none of them is ever NULL. */
  static TableOutcome of(TableTest test, TableTest.Result result, List<Expr> accepts) {
    List<Faults> byDecision = new ArrayList<>();
    Expr covered = Sql.FALSE;
    for (Expr accept : accepts) {
      byDecision.add(
          covered.equals(Sql.TRUE)
              ? Faults.NONE
              : result.where().apply(Sql.and(List.of(accept, not(covered)))));
      covered =
          covered.equals(Sql.TRUE) || accept.equals(Sql.TRUE)
              ? Sql.TRUE
              : Sql.or(List.of(covered, accept));
    }
    Faults open = covered.equals(Sql.TRUE) ? Faults.NONE : result.where().apply(not(covered));
    Faults accepted =
        switch (accepts.size()) {
          case 0 -> Faults.NONE;
          case 1 -> byDecision.get(0);
          default -> result.where().apply(covered);
        };
    return new TableOutcome(test, result, open, accepted, byDecision);
  }

  /** The table's rows that the faults cover, as a test for the shared scan, if they cover any. */
  Optional<RowScan.Entry> rows() {
    List<Expr> covered = Stream.of(open, accepted).flatMap(each -> each.rows().stream()).toList();
    if (covered.isEmpty()) {
      return Optional.empty();
    }
    RowTest marking =
        RowTest.of(RuleSettings.strict(test.id()), test.kind(), Text.EMPTY, Sql.or(covered));
    List<Expr> accepts = byDecision.stream().map(each -> each.rows().orElse(Sql.FALSE)).toList();
    return Optional.of(new RowScan.Entry(marking, accepts));
  }

  private static Expr not(Expr condition) {
    return condition.equals(Sql.FALSE) ? Sql.TRUE : Sql.expr("NOT {0}", condition);
  }
}
