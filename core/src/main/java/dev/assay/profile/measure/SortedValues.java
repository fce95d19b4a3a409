package dev.assay.profile.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The different values of a column in rising order, with the rows that hold each. */
public interface SortedValues {
  int size();

  Object value(int index);

  long rowsAt(int index);

  default long rows() {
    return IntStream.range(0, size()).mapToLong(this::rowsAt).sum();
  }

  /** Takes each measurement at once, in Java. */
  default Measurement.Taker taker() {
    return new Measurement.Taker() {
      @Override
      public <R> Supplier<R> ask(Measurement<R> measurement) {
        R result = measurement.compute().apply(SortedValues.this);
        return () -> result;
      }
    };
  }

  /** Sorts values of one type. */
  static SortedValues of(Map<Object, Long> counts) {
    List<Map.Entry<Object, Long>> sorted = new ArrayList<>(counts.entrySet());
    sorted.sort(Map.Entry.comparingByKey(SortedValues::compare));
    return new SortedValues() {
      @Override
      public int size() {
        return sorted.size();
      }

      @Override
      public Object value(int index) {
        return sorted.get(index).getKey();
      }

      @Override
      public long rowsAt(int index) {
        return sorted.get(index).getValue();
      }
    };
  }

  @SuppressWarnings("unchecked") // The values of one column are of one comparable class.
  static int compare(Object first, Object second) {
    return ((Comparable<Object>) first).compareTo(second);
  }
}
