package dev.assay.workspace;

import dev.assay.baseline.Metric;
import java.util.List;

/**
 * One rule of a saved verdict.
 *
 * @param brokeAThreshold whether it is a drift rule that failed a threshold of its own
 */
public record RuleRecord(
    String id, long tested, long failed, boolean brokeAThreshold, List<Measured> measures) {
  /**
   * A figure of a drift rule.
   *
   * @param column empty for the number of rows
   * @param error how far chance alone moves it
   */
  public record Measured(Metric metric, String column, double value, double error) {}
}
