package dev.assay.baseline;

import java.time.LocalDate;

/**
 * A figure on one day.
 *
 * @param error how far chance alone moves it: the standard error of a mean or a rate
 */
public record Observation(LocalDate day, double value, double error) {
  /** The standard error of a share of so many rows. */
  public static double errorOfRate(double rate, long rows) {
    // One more row of each sort, or a rate of none or all would seem certain on a few rows.
    double eased = (Math.min(1, rate) * rows + 1) / (rows + 2);
    return Math.sqrt(eased * (1 - eased) / Math.max(1, rows));
  }
}
