package dev.assay.profile.measure;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** The different values of a column in rising order, with the rows that hold each. */
public interface SortedValues {
  int size();

  Object value(int index);

  /** The rows of all lesser values. The index may be the size. */
  long rowsBefore(int index);

  default long rowsAt(int index) {
    return rowsBefore(index + 1) - rowsBefore(index);
  }

  default long rows() {
    return rowsBefore(size());
  }

  /** A number or a time as a double. */
  default double place(int index) {
    return CellReader.place(value(index));
  }

  /** The sum of the rows' numbers. */
  default BigDecimal total() {
    BigDecimal total = BigDecimal.ZERO;
    for (int i = 0; i < size(); i++) {
      total = total.add(Sum.decimal(value(i)).multiply(BigDecimal.valueOf(rowsAt(i))));
    }
    return total;
  }

  /** The first index that passes a test which all later ones pass too; the size, if none does. */
  default int firstThat(IntPredicate test) {
    int low = 0;
    for (int high = size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (test.test(middle)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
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
    long[] before = new long[sorted.size() + 1];
    for (int i = 0; i < sorted.size(); i++) {
      before[i + 1] = before[i] + sorted.get(i).getValue();
    }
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
      public long rowsBefore(int index) {
        return before[index];
      }
    };
  }

  @SuppressWarnings("unchecked") // The values of one column are of one comparable class.
  static int compare(Object first, Object second) {
    return ((Comparable<Object>) first).compareTo(second);
  }
}
