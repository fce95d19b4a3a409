package dev.assay.check.rule;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A test of the table as a whole.
 *
 * @param reads queries that are only compiled: to find mistakes early, and the columns to load
 * @param faultColumns what a decision's {@code accept} can say of a fault, if it can choose at all
 * @param dependsOnClock whether the same table may get another result on another day
 */
public record TableTest(
    RuleSettings settings,
    String kind,
    List<Query> reads,
    Optional<Schema> faultColumns,
    boolean dependsOnClock,
    Supplier<Result> run)
    implements RuleTest {
  /**
   * What a test found.
   *
   * @param where gives the faults that meet a condition on the fault columns. Without such columns,
   *     the condition is {@link Sql#TRUE} or {@link Sql#FALSE}.
   * @param remarks what else the reader should know, in whole sentences
   */
  public record Result(
      long tested,
      Function<Expr, Faults> where,
      List<DriftMeasure> measures,
      List<String> remarks) {
    Result(long tested, Function<Expr, Faults> where) {
      this(tested, where, List.of(), List.of());
    }

    /** For faults that are accepted all together, or not at all. */
    static Result whole(long tested, Faults faults) {
      return new Result(tested, condition -> condition.equals(Sql.TRUE) ? faults : Faults.NONE);
    }

    public static Result untested() {
      return whole(0, Faults.NONE);
    }
  }

  static TableTest of(RuleSettings settings, String kind, List<Query> reads, Supplier<Result> run) {
    return new TableTest(settings, kind, reads, Optional.empty(), false, run);
  }

  TableTest choosingBy(Schema columns) {
    return new TableTest(settings, kind, reads, Optional.of(columns), dependsOnClock, run);
  }

  TableTest withFaults(UnaryOperator<Faults> change) {
    Supplier<Result> changed =
        () -> {
          Result found = run.get();
          return new Result(
              found.tested(), found.where().andThen(change), found.measures(), found.remarks());
        };
    return new TableTest(settings, kind, reads, faultColumns, dependsOnClock, changed);
  }

  TableTest byTheClock() {
    return new TableTest(settings, kind, reads, faultColumns, true, run);
  }
}
