package dev.assay.history;

import dev.assay.report.Json;
import dev.assay.sql.runtime.Conversions;
import dev.assay.sql.runtime.Moments;
import dev.assay.sql.type.Type.Kind;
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
  static double between(Json before, Json after) {
    boolean listed =
        Stream.of(before, after)
            .allMatch(
                column ->
                    column.get("top").size() > 0
                        && column.get("top").size() == column.get("distinct").asLong());
    if (!listed
        && before.has("quantiles")
        && after.has("quantiles")
        && before.get("main_kind").equals(after.get("main_kind"))) {
      NavigableMap<Double, Double> first = curve(before);
      NavigableMap<Double, Double> second = curve(after);
      return Stream.concat(first.keySet().stream(), second.keySet().stream())
          .mapToDouble(place -> Math.abs(shareUpTo(first, place) - shareUpTo(second, place)))
          .max()
          .orElse(0);
    }
    Map<String, Double> differences = new HashMap<>();
    for (int sign : new int[] {1, -1}) {
      Json column = sign > 0 ? before : after;
      double filled =
          column.get("kinds").fields().values().stream().mapToDouble(Json::asDouble).sum();
      column
          .get("top")
          .elements()
          .forEach(
              top ->
                  differences.merge(
                      top.get("value").asText(),
                      sign * top.get("count").asDouble() / filled,
                      Double::sum));
    }
    return (differences.values().stream().mapToDouble(Math::abs).sum()
            + Math.abs(differences.values().stream().mapToDouble(Double::doubleValue).sum()))
        / 2;
  }

  private static NavigableMap<Double, Double> curve(Json column) {
    NavigableMap<Double, Double> curve =
        new TreeMap<>(Map.of(place(column.get("min").asText()), 0.0));
    column
        .get("quantiles")
        .fields()
        .forEach((share, value) -> curve.put(place(value.asText()), Double.valueOf(share)));
    curve.put(place(column.get("max").asText()), 1.0);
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

  private static double place(String value) {
    return value.matches("\\d{4}-.*|\\d\\d:.*")
        ? (double)
            Moments.micros(
                Conversions.cast(value, value.charAt(2) == ':' ? Kind.TIME : Kind.TIMESTAMP))
        : Double.parseDouble(value);
  }
}
