package dev.assay.baseline;

import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The recent values of a figure, on its scale, with their middle and spread by weekday. */
final class Window {
  /** Turns the median deviation of normal values into their standard deviation. */
  private static final double TO_DEVIATION = 1.4826;

  /** With fewer values of a weekday, one odd day would be its usual. */
  private static final int ENOUGH_FOR_A_WEEKDAY = 3;

  private final double[] values;
  private final double middle;
  private final double deviation;
  private final Map<DayOfWeek, List<Double>> byWeekday = new EnumMap<>(DayOfWeek.class);

  Window(List<Observation> recent) {
    values = recent.stream().mapToDouble(Observation::value).toArray();
    middle = median(values);
    for (Observation each : recent) {
      byWeekday
          .computeIfAbsent(each.day().getDayOfWeek(), day -> new ArrayList<>())
          .add(each.value());
    }
    deviation = measureDeviation();
  }

  int size() {
    return values.length;
  }

  double least() {
    return Arrays.stream(values).min().orElseThrow();
  }

  double greatest() {
    return Arrays.stream(values).max().orElseThrow();
  }

  double middle() {
    return middle;
  }

  double deviation() {
    return deviation;
  }

  boolean has(DayOfWeek weekday) {
    return byWeekday.containsKey(weekday);
  }

  /**
   * What a value on this weekday is held against. Until the weekday is well known, that is the
   * nearest of the common middle and the weekday's own few values.
   */
  double usual(DayOfWeek weekday, double value) {
    List<Double> same = byWeekday.getOrDefault(weekday, List.of());
    if (same.size() >= ENOUGH_FOR_A_WEEKDAY) {
      // A weekday that is like the others shares their larger sample.
      return Math.abs(median(same) - middle) > deviation ? median(same) : middle;
    }
    double nearest = middle;
    for (double other : same) {
      nearest = Math.abs(value - other) < Math.abs(value - nearest) ? other : nearest;
    }
    return nearest;
  }

  /** Each value is measured from what the others would have expected, so that none fits itself. */
  private double measureDeviation() {
    List<Double> misses = new ArrayList<>();
    for (List<Double> same : byWeekday.values()) {
      for (int i = 0; i < same.size(); i++) {
        List<Double> others = new ArrayList<>(same);
        double value = others.remove(i);
        misses.add(Math.abs(value - (others.isEmpty() ? middle : median(others))));
      }
    }
    return TO_DEVIATION * median(misses);
  }

  static double median(List<Double> values) {
    return median(values.stream().mapToDouble(Double::doubleValue).toArray());
  }

  private static double median(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
