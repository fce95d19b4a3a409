package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** The different numbers or days of a column in rising order, with the rows at each. */
final class Distribution {
  private final double[] places;
  private final long[] rowsUpTo;
  private final ValueCounts values;
  private final List<String> ends;
  private final ToDoubleFunction<String> placeOf;

  /** Orders the values; each of the ends counts as one row if it is not among them. */
  Distribution(ValueCounts values, List<String> ends, ToDoubleFunction<String> placeOf) {
    this.values = values;
    this.ends = ends;
    this.placeOf = placeOf;
    double[] all = new double[values.size() + ends.size()];
    long[] weights = new long[all.length];
    int size = 0;
    for (String value : values.values()) {
      weights[size] = values.count(value);
      all[size++] = placeOf.applyAsDouble(value);
    }
    for (String end : ends) {
      all[size++] = placeOf.applyAsDouble(end);
    }
    double[] sorted = all.clone();
    Arrays.sort(sorted);
    int different = 0;
    for (int i = 0; i < sorted.length && !Double.isNaN(sorted[i]); i++) {
      if (different == 0 || sorted[i] != sorted[different - 1]) {
        sorted[different++] = sorted[i];
      }
    }
    places = Arrays.copyOf(sorted, different);
    rowsUpTo = new long[different];
    for (int i = 0; i < all.length; i++) {
      if (!Double.isNaN(all[i])) {
        rowsUpTo[Arrays.binarySearch(places, all[i])] += weights[i];
      }
    }
    for (int i = 0; i < different; i++) {
      rowsUpTo[i] = Math.max(1, rowsUpTo[i]) + (i == 0 ? 0 : rowsUpTo[i - 1]);
    }
  }

  /** The number of different values. */
  int size() {
    return places.length;
  }

  long rows() {
    return places.length == 0 ? 0 : rowsUpTo[places.length - 1];
  }

  double at(int index) {
    return places[index];
  }

  double min() {
    return places[0];
  }

  double max() {
    return places[places.length - 1];
  }

  long rowsAt(int index) {
    return rowsUpTo[index] - (index == 0 ? 0 : rowsUpTo[index - 1]);
  }

  /** The rows with exactly this value. */
  long rowsWith(double place) {
    int index = Arrays.binarySearch(places, place);
    return index < 0 ? 0 : rowsAt(index);
  }

  long rowsBelow(double place) {
    int index = indexFrom(place);
    return index == 0 ? 0 : rowsUpTo[index - 1];
  }

  /** The index of the first value that is not below this one. */
  int indexFrom(double place) {
    int index = Arrays.binarySearch(places, place);
    return index < 0 ? -index - 1 : index;
  }

  double quantile(double share) {
    int index = Arrays.binarySearch(rowsUpTo, (long) Math.ceil(share * rows()));
    return places[Math.min(places.length - 1, index < 0 ? -index - 1 : index)];
  }

  /** The values that pass a test, as written. */
  ValueCounts written(DoublePredicate test) {
    DoublePredicate passes = place -> !Double.isNaN(place) && test.test(place);
    if (DoubleStream.of(places).noneMatch(passes)) {
      return ValueCounts.NONE;
    }
    Map<String, Long> found = new HashMap<>();
    Set<Double> seen = new HashSet<>();
    for (String value : values.values()) {
      if (passes.test(placeOf.applyAsDouble(value))) {
        found.put(value, values.count(value));
        seen.add(placeOf.applyAsDouble(value));
      }
    }
    for (String end : ends) {
      if (passes.test(placeOf.applyAsDouble(end)) && seen.add(placeOf.applyAsDouble(end))) {
        found.put(end, 1L);
      }
    }
    return ValueCounts.of(found);
  }

  /** One value as written. */
  String written(double place) {
    return written(other -> other == place).top();
  }
}
