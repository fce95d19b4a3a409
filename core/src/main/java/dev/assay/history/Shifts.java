package dev.assay.history;

import dev.assay.sql.runtime.Conversions;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.type.Type.Kind;
import dev.assay.workspace.ColumnRecord;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** How far apart two profiles of a column are, from what a saved profile keeps. */
final class Shifts {
  private Shifts() {}

  /**
   * The share of the rows that would have to move: among few values exactly, and otherwise by the
   * quantiles.
   */
  static double between(ColumnRecord before, ColumnRecord after) {
    if (Stream.of(before, after).anyMatch(column -> column.filled() > 0 && !hasValues(column))) {
      return Double.NaN;
    }
    boolean listed =
        Stream.of(before, after).allMatch(column -> column.top().size() == column.distinct());
    boolean ordered =
        !before.quantiles().isEmpty()
            && !after.quantiles().isEmpty()
            && before.kind().equals(after.kind());
    return ordered && !listed ? byQuantiles(before, after) : byCommonest(before, after);
  }

  private static boolean hasValues(ColumnRecord column) {
    return !column.top().isEmpty() || column.min().isPresent();
  }

  private static double byQuantiles(ColumnRecord before, ColumnRecord after) {
    NavigableMap<Double, Double> first = curve(before);
    NavigableMap<Double, Double> second = curve(after);
    return Stream.concat(first.keySet().stream(), second.keySet().stream())
        .mapToDouble(place -> Math.abs(shareUpTo(first, place) - shareUpTo(second, place)))
        .max()
        .orElse(0);
  }

  /** All other values count as one. */
  private static double byCommonest(ColumnRecord before, ColumnRecord after) {
    Map<String, Double> differences = new HashMap<>();
    before
        .top()
        .forEach(
            each ->
                differences.merge(
                    plain(before, each.value()),
                    (double) each.rows() / before.filled(),
                    Double::sum));
    after
        .top()
        .forEach(
            each ->
                differences.merge(
                    plain(after, each.value()),
                    (double) -each.rows() / after.filled(),
                    Double::sum));
    double others = differences.values().stream().mapToDouble(Double::doubleValue).sum();
    return (differences.values().stream().mapToDouble(Math::abs).sum() + Math.abs(others)) / 2;
  }

  /** One spelling for a number, whatever its column's type or decimal places. */
  private static String plain(ColumnRecord column, String value) {
    return column.numbers().isPresent() && value.matches("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?")
        ? new BigDecimal(value).stripTrailingZeros().toPlainString()
        : value;
  }

  private static NavigableMap<Double, Double> curve(ColumnRecord column) {
    NavigableMap<Double, Double> curve = new TreeMap<>();
    curve.put(place(column, column.min().orElseThrow()), 0.0);
    column.quantiles().forEach(each -> curve.put(place(column, each.value()), each.share()));
    curve.put(place(column, column.max().orElseThrow()), 1.0);
    return curve;
  }

  private static double shareUpTo(NavigableMap<Double, Double> curve, double place) {
    Map.Entry<Double, Double> below = curve.floorEntry(place);
    Map.Entry<Double, Double> above = curve.higherEntry(place);
    return below == null
        ? 0
        : above == null
            ? 1
            : below.getValue()
                + (above.getValue() - below.getValue())
                    * (place - below.getKey())
                    / (above.getKey() - below.getKey());
  }

  private static double place(ColumnRecord column, String value) {
    if (column.numbers().isPresent()) {
      return Double.parseDouble(value);
    }
    Kind kind = column.kind().equals("time") ? Kind.TIME : Kind.TIMESTAMP;
    return (double) Moments.micros(Conversions.cast(value, kind));
  }
}
