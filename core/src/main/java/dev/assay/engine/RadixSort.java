package dev.assay.engine;

import java.util.Arrays;

/** Sorts millions of packed values in a few passes, where comparing them would take twenty. */
public final class RadixSort {
  private static final int MOST_BITS = 13;

  private RadixSort() {}

  /** A new array of the values in rising order, without those that are {@link PackedType#NONE}. */
  public static long[] sorted(long[] values) {
    long[] sorted = new long[values.length];
    int count = 0;
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    boolean rising = true;
    for (long value : values) {
      if (value != PackedType.NONE) {
        sorted[count++] = value;
        rising &= value >= greatest;
        least = value < least ? value : least;
        greatest = value > greatest ? value : greatest;
      }
    }
    sorted = count == sorted.length ? sorted : Arrays.copyOf(sorted, count);
    return rising ? sorted : sort(sorted, least, greatest - least);
  }

  /** Only the bits in which the values' distances from the least can differ take a pass. */
  private static long[] sort(long[] values, long least, long range) {
    long ones = 0;
    for (long value : values) {
      ones |= value - least;
    }
    int low = Long.numberOfTrailingZeros(ones);
    int bits = Long.SIZE - Long.numberOfLeadingZeros(range) - low;
    int passes = (bits + MOST_BITS - 1) / MOST_BITS;
    int width = (bits + passes - 1) / passes;
    long[] spare = new long[values.length];
    for (int pass = 0; pass < passes; pass++) {
      distribute(values, spare, least, low + pass * width, (1 << width) - 1);
      long[] filled = spare;
      spare = values;
      values = filled;
    }
    return values;
  }

  private static void distribute(long[] from, long[] to, long least, int shift, int mask) {
    int[] next = new int[mask + 2];
    for (long value : from) {
      next[((int) ((value - least) >>> shift) & mask) + 1]++;
    }
    for (int i = 0; i < mask; i++) {
      next[i + 1] += next[i];
    }
    for (long value : from) {
      to[next[(int) ((value - least) >>> shift) & mask]++] = value;
    }
  }
}
