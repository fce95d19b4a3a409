package dev.assay.profile;

import dev.assay.sql.runtime.Moments;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * The numbers or times of a column, among cells of its main kind. Values are plain or ISO text.
 *
 * @param quantiles values that occur, by their share
 */
public record Summary(
    String min,
    String max,
    Map<String, String> quantiles,
    List<Bin> histogram,
    Optional<Totals> totals) {
  /** What only numbers have. The deviation is that of a sample, and absent for one value. */
  public record Totals(
      String sum, double mean, OptionalDouble deviation, long zeros, long negatives) {}

  /** The rows from one value up to the start of the next bin. */
  public record Bin(String from, long count) {}

  static final List<String> SHARES = List.of("0.05", "0.25", "0.5", "0.75", "0.95");
  private static final int BINS = 12;

  /** The values at which bins start, after the first. A long tail shares the last bin. */
  static List<Object> edges(Object min, Object low, Object high, Object max) {
    double reach =
        place(high) > place(low) ? (place(high) - place(low)) / 2 : Double.POSITIVE_INFINITY;
    double from = Math.max(place(min), place(low) - reach);
    double to = Math.min(place(max), place(high) + reach);
    double unit =
        min instanceof Long
            ? 1
            : min instanceof BigDecimal decimal
                ? Math.pow(10, -decimal.scale())
                : min instanceof Double ? 0 : min instanceof LocalDate ? 86_400e6 : 1e6;
    double width =
        unit == 0
            ? to / BINS - from / BINS
            : Math.ceil((to - from + unit) / unit / BINS - 1e-9) * unit;
    List<Object> edges = new ArrayList<>();
    for (int i = 1; i < BINS && width > 0 && from + i * width <= to + unit / 2; i++) {
      double edge = from + i * width;
      edges.add(
          min instanceof Long
              ? (Object) Math.round(edge)
              : min instanceof BigDecimal decimal
                  ? BigDecimal.valueOf(edge).setScale(decimal.scale(), RoundingMode.HALF_UP)
                  : min instanceof Double
                      ? (Object) edge
                      : Moments.ofMicros(
                          Math.round(edge / unit) * (long) unit, Values.typeOf(min).kind()));
    }
    return edges;
  }

  /** Bins from the rows below each edge. */
  static List<Bin> bins(Object min, List<Object> edges, List<Long> below, long rows) {
    return IntStream.rangeClosed(0, edges.size())
        .mapToObj(
            i ->
                new Bin(
                    text(i == 0 ? min : edges.get(i - 1)),
                    (i == edges.size() ? rows : below.get(i)) - (i == 0 ? 0 : below.get(i - 1))))
        .toList();
  }

  static double place(Object value) {
    return value instanceof Number number ? number.doubleValue() : (double) Moments.micros(value);
  }

  static String text(Object value) {
    return Values.shown(value);
  }
}
