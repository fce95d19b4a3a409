package dev.assay.profile.measure;

import dev.assay.sql.Sql;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A column's rows in bins of equal width, except that a long tail shares the outer bin. */
record Histogram(List<Summary.Bin> bins) {
  private static final int BINS = 12;

  static Measurement<Histogram> of(Extent extent, Quantiles quantiles) {
    List<Object> edges = edges(extent, quantiles);
    return new Measurement<>(
        value -> edges.stream().map(edge -> Sql.expr("COUNTIF({0} < {1})", value, edge)).toList(),
        results -> binned(extent, edges, edges.stream().map(edge -> results.count()).toList()),
        values -> binned(extent, edges, rowsBelow(values, edges)));
  }

  private static List<Long> rowsBelow(SortedValues values, List<Object> edges) {
    return edges.stream()
        .map(edge -> values.firstThat(i -> SortedValues.compare(values.value(i), edge) >= 0))
        .map(values::rowsBefore)
        .toList();
  }

  private static Histogram binned(Extent extent, List<Object> edges, List<Long> below) {
    return new Histogram(
        IntStream.rangeClosed(0, edges.size())
            .mapToObj(
                i ->
                    new Summary.Bin(
                        Values.shown(i == 0 ? extent.min() : edges.get(i - 1)),
                        (i == edges.size() ? extent.rows() : below.get(i))
                            - (i == 0 ? 0 : below.get(i - 1))))
            .toList());
  }

  /** The values at which bins start, after the first. */
  private static List<Object> edges(Extent extent, Quantiles quantiles) {
    double low = CellReader.place(quantiles.lowest());
    double high = CellReader.place(quantiles.highest());
    double reach = high > low ? high / 2 - low / 2 : Double.POSITIVE_INFINITY;
    double from = Math.max(CellReader.place(extent.min()), low - reach);
    double to = Math.min(CellReader.place(extent.max()), high + reach);
    double step = step(extent.min());
    double width =
        step == 0
            ? to / BINS - from / BINS
            : Math.ceil((to - from + step) / step / BINS - 1e-9) * step;
    List<Object> edges = new ArrayList<>();
    Object last = extent.min();
    for (int i = 1; i < BINS && width > 0 && from + i * width <= to + step / 2; i++) {
      Object edge = valueAt(from + i * width, extent.min());
      // Far from zero, a double cannot tell neighbouring values apart.
      if (SortedValues.compare(edge, last) > 0 && SortedValues.compare(edge, extent.max()) <= 0) {
        edges.add(edge);
        last = edge;
      }
    }
    return edges;
  }

  /** The narrowest bin that values of this sort can fill; nothing for floats. */
  private static double step(Object value) {
    if (value instanceof BigDecimal decimal) {
      return Math.pow(10, -decimal.scale());
    } else if (value instanceof Number) {
      return value instanceof Long ? 1 : 0;
    }
    return value instanceof LocalDate ? 86_400e6 : 1e6;
  }

  private static Object valueAt(double place, Object like) {
    if (like instanceof BigDecimal decimal) {
      return BigDecimal.valueOf(place).setScale(decimal.scale(), RoundingMode.HALF_UP);
    } else if (like instanceof Long) {
      return Math.round(place);
    } else if (like instanceof Double) {
      return place + 0.0;
    }
    double step = step(like);
    return Moments.ofMicros(Math.round(place / step) * (long) step, Values.typeOf(like).kind());
  }
}
