package dev.assay.workspace;

import java.util.List;
import java.util.Optional;

/**
 * One column of a saved profile. Values are plain or ISO text, and a private column has none.
 *
 * @param kind the main kind of its values, such as {@code text}
 * @param filled the cells that are not missing
 */
public record ColumnRecord(
    String name,
    String type,
    String kind,
    long missing,
    long distinct,
    long filled,
    Optional<String> min,
    Optional<String> max,
    Optional<Sums> numbers,
    List<Point> quantiles,
    List<Common> top) {
  /** What only numbers have. The deviation of one value is 0. */
  public record Sums(String sum, double mean, double deviation) {}

  /** The value up to which a share of the rows lies. */
  public record Point(double share, String value) {}

  /** One of the commonest values. */
  public record Common(String value, long rows) {}
}
