package dev.assay.profile.measure;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** The numbers or times of a column, among cells of its main kind. Values are plain or ISO text. */
public record Summary(
    String min,
    String max,
    List<Quantile> quantiles,
    List<Bin> histogram,
    Optional<Totals> totals) {

  /** What only numbers have. The deviation is that of a sample, and absent for one value. */
  public record Totals(
      String sum, double mean, OptionalDouble deviation, long zeros, long negatives) {}

  /** The least value that this share of the rows do not exceed. It is one that occurs. */
  public record Quantile(double share, String value) {}

  /** The rows from one value up to the start of the next bin. */
  public record Bin(String from, long count) {}

  public String median() {
    return quantiles.get(quantiles.size() / 2).value();
  }

  public long rows() {
    return histogram.stream().mapToLong(Bin::count).sum();
  }
}
