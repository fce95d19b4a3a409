package dev.assay.profile.count.held;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/** Finds the rows whose hash another row has too. Rows that differ in it surely differ. */
final class SharedHashes {
  private static final long MIXER = 0x9e3779b97f4a7c15L;

  private SharedHashes() {}

  /** Those of some rows that may agree with another of them in all these keys, in order. */
  static int[] among(int[] rows, List<IntToLongFunction> keys) {
    long[] hashes = new long[rows.length];
    for (IntToLongFunction key : keys) {
      for (int i = 0; i < rows.length; i++) {
        long hash = (hashes[i] ^ key.applyAsLong(rows[i])) * MIXER;
        hashes[i] = hash ^ hash >>> 32;
      }
    }
    // Each round tells most of the others apart by further bits, in less room than a set takes.
    int count = rows.length;
    int[] left = rows.clone();
    for (int before = count + 1, round = 0; count > 0 && (count < before || round < 3); round++) {
      before = count;
      count = keepShared(left, hashes, count);
    }
    return Arrays.copyOf(left, count);
  }

  private static int keepShared(int[] rows, long[] hashes, int count) {
    int shift = Long.numberOfLeadingZeros(Math.max(1 << 12, count * 4L));
    // Two bits for each slot: whether a hash has fallen there, and whether a second has.
    long[] slots = new long[1 << (Long.SIZE - shift - 5)];
    for (int i = 0; i < count; i++) {
      hashes[i] = (hashes[i] ^ hashes[i] >>> 29) * MIXER;
      long slot = hashes[i] >>> shift;
      long once = 1L << (slot << 1);
      slots[(int) (slot >>> 5)] |= once | (slots[(int) (slot >>> 5)] & once) << 1;
    }
    int kept = 0;
    for (int i = 0; i < count; i++) {
      long slot = hashes[i] >>> shift;
      if ((slots[(int) (slot >>> 5)] & 2L << (slot << 1)) != 0) {
        rows[kept] = rows[i];
        hashes[kept++] = hashes[i];
      }
    }
    return kept;
  }
}
