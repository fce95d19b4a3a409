package dev.assay.sql.runtime;

import static java.lang.Long.rotateRight;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** FarmHash's 64-bit fingerprint, whose value is fixed for all time. */
final class Fingerprint {
  private static final long K0 = 0xc3a5c85c97cb3127L;
  private static final long K1 = 0xb492b66fbe98f273L;
  private static final long K2 = 0x9ae16a3b2f90404fL;
  private final ByteBuffer bytes;
  private final int length;
  private final long factor;

  Fingerprint(byte[] content) {
    bytes = ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN);
    length = content.length;
    factor = K2 + length * 2L;
  }

  long value() {
    return length <= 16 ? ofShort() : length <= 64 ? ofMedium() : ofLong();
  }

  private long ofShort() {
    if (length >= 8) {
      long head = word(0) + K2;
      long tail = word(length - 8);
      return blend(
          rotateRight(tail, 37) * factor + head, (rotateRight(head, 25) + tail) * factor, factor);
    }
    if (length >= 4) {
      return blend(
          length + (Integer.toUnsignedLong(bytes.getInt(0)) << 3),
          Integer.toUnsignedLong(bytes.getInt(length - 4)),
          factor);
    }
    return length == 0
        ? K2
        : spread(
                ((octet(0) + (octet(length / 2) << 8)) * K2)
                    ^ ((length + (octet(length - 1) << 2)) * K0))
            * K2;
  }

  private long ofMedium() {
    long first = word(0) * (length <= 32 ? K1 : K2);
    long last = word(length - 8) * factor;
    long sum = rotateRight(first + word(8), 43) + rotateRight(last, 30) + word(length - 16) * K2;
    long ends = blend(sum, first + rotateRight(word(8) + K2, 18) + last, factor);
    if (length <= 32) {
      return ends;
    }
    long third = word(16) * factor;
    long inner = (sum + word(length - 32)) * factor;
    return blend(
        rotateRight(third + word(24), 43)
            + rotateRight(inner, 30)
            + (ends + word(length - 24)) * factor,
        third + rotateRight(word(24) + first, 18) + inner,
        factor);
  }

  private long ofLong() {
    long seed = 81;
    long x = seed * K2 + word(0);
    long y = seed * K1 + 113;
    long z = spread(y * K2 + 113) * K2;
    long[] v = new long[2];
    long[] w = new long[2];
    long multiplier = K1;
    int blocks = (length - 1) / 64;
    for (int block = 0; block <= blocks; block++) {
      boolean last = block == blocks;
      int at = last ? length - 64 : block * 64;
      long weight = last ? 9 : 1;
      if (last) {
        multiplier += (z & 0xff) << 1;
        w[0] += (length - 1) & 63;
        v[0] += w[0];
        w[0] += v[0];
      }
      long mixed = (rotateRight(x + y + v[0] + word(at + 8), 37) * multiplier) ^ (w[1] * weight);
      y = rotateRight(y + v[1] + word(at + 48), 42) * multiplier + v[0] * weight + word(at + 40);
      x = rotateRight(z + w[0], 33) * multiplier;
      v = half(at, v[1] * multiplier, mixed + w[0]);
      w = half(at + 32, x + w[1], y + word(at + 16));
      z = mixed;
    }
    return blend(
        blend(v[0], w[0], multiplier) + spread(y) * K0 + z,
        blend(v[1], w[1], multiplier) + x,
        multiplier);
  }

  private long[] half(int at, long firstSeed, long secondSeed) {
    long start = firstSeed + word(at);
    long sum = start + word(at + 8) + word(at + 16);
    return new long[] {
      sum + word(at + 24),
      rotateRight(secondSeed + start + word(at + 24), 21) + rotateRight(sum, 44) + start
    };
  }

  private static long blend(long first, long second, long multiplier) {
    return spread((second ^ spread((first ^ second) * multiplier)) * multiplier) * multiplier;
  }

  private static long spread(long value) {
    return value ^ (value >>> 47);
  }

  private long word(int at) {
    return bytes.getLong(at);
  }

  private long octet(int at) {
    return Byte.toUnsignedLong(bytes.get(at));
  }
}
