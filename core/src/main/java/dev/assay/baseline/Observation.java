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
    return Math.sqrt(Math.max(0, rate * (1 - rate)) / Math.max(1, rows));
  }
}
