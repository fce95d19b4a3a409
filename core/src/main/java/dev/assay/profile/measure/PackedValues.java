package dev.assay.profile.measure;

import dev.assay.engine.PackedType;
import dev.assay.engine.RadixSort;
import dev.assay.sql.type.Type.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;

/** Sorted values that are too many to be objects, each as its {@link PackedType} has it. */
public final class PackedValues implements SortedValues {
  private final PackedType type;
  private final LongToDoubleFunction places;
  private final long[] values;
  private final int[] before;
  private final int size;

  /** Sorts the rows' values, and leaves the array as it is. */
  public PackedValues(PackedType type, long[] ofRows) {
    this.type = type;
    places = type.places();
    values = RadixSort.sorted(ofRows);
    before = new int[values.length + 1];
    int distinct = 0;
    for (int row = 0; row < values.length; row++) {
      if (distinct == 0 || values[row] != values[distinct - 1]) {
        before[distinct] = row;
        values[distinct++] = values[row];
      }
    }
    before[distinct] = values.length;
    size = distinct;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Object value(int index) {
    return type.unpack(values[index]);
  }

  @Override
  public long rowsBefore(int index) {
    return before[index];
  }

  @Override
  public long rowsAt(int index) {
    return (long) before[index + 1] - before[index];
  }

  @Override
  public double place(int index) {
    return places.applyAsDouble(values[index]);
  }

  @Override
  public BigDecimal total() {
    if (type.type().is(Kind.FLOAT64)) {
      double total = IntStream.range(0, size).mapToDouble(i -> place(i) * rowsAt(i)).sum();
      return Double.isFinite(total) ? new BigDecimal(total) : SortedValues.super.total();
    }
    // Neither half can overflow, since there are under 2³¹ rows.
    long high = 0;
    long low = 0;
    for (int i = 0; i < size; i++) {
      high += (values[i] >> Integer.SIZE) * rowsAt(i);
      low += (values[i] & 0xffffffffL) * rowsAt(i);
    }
    return new BigDecimal(
        BigInteger.valueOf(high).shiftLeft(Integer.SIZE).add(BigInteger.valueOf(low)),
        type.type().scale());
  }
}
