package dev.assay.workspace;

import dev.assay.report.Figures;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * What a workspace keeps of a result, for history, drift and compare to read. It holds no private
 * value. {@link RunRecordJson} is its stored form.
 */
public sealed interface RunRecord {
  /** The rows that were read. */
  long rows();

  /** The rules that were run, on their own or on a recipe's result. */
  default List<RuleRecord> rules() {
    return List.of();
  }

  /** A few words on how the run ended. */
  String summary();

  record Profiled(long rows, long findings, List<ColumnRecord> columns) implements RunRecord {
    @Override
    public String summary() {
      return Figures.count(rows, "row") + ", " + Figures.count(findings, "finding");
    }
  }

  record Checked(long rows, long reasons, Optional<Sum> measure, List<RuleRecord> rules)
      implements RunRecord {
    @Override
    public String summary() {
      return Figures.count(rows, "row") + ", " + Figures.count(reasons, "reason");
    }
  }

  /**
   * {@code written} are its destination and rejects, as the recipe names them. It replaced all but
   * those that it {@code addedTo}.
   */
  record Ran(
      long rows,
      long rowsOut,
      long rowsRejected,
      List<StepCounts> steps,
      String sql,
      List<RuleRecord> rules,
      List<String> written,
      List<String> addedTo)
      implements RunRecord {
    @Override
    public String summary() {
      return Figures.count(rows, "row")
          + " in, "
          + Figures.count(rowsOut)
          + " out, "
          + Figures.count(rowsRejected)
          + " rejected";
    }
  }

  /** It has rules where they are what stopped a recipe. */
  record Failed(String error, List<RuleRecord> rules) implements RunRecord {
    @Override
    public long rows() {
      return 0;
    }

    @Override
    public String summary() {
      return error;
    }
  }

  /** The measure over all rows. */
  record Sum(String name, BigDecimal total) {}

  /** One step of a recipe. */
  record StepCounts(
      String verb,
      String subject,
      long rowsIn,
      long rowsOut,
      long filtered,
      long rejected,
      long cellsNulled) {}
}
