package dev.assay.source.feed;

import com.google.common.base.Utf8;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at bytes eight at a time. Each array needs {@link #SPARE} bytes past the last in use. */
public final class Words {
  public static final int SPARE = 2 * Long.BYTES;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Words() {}

  public static long at(byte[] bytes, int start) {
    return (long) LONGS.get(bytes, start);
  }

  /** The first bytes of a word, of which there are fewer than eight, and zeros for the others. */
  public static long first(int count, long word) {
    return word & ~(-1L << (count << 3));
  }

  /** How often an ASCII character occurs. */
  static int count(byte[] bytes, int start, int end, char wanted) {
    long pattern = wanted * EACH_BYTE;
    int count = 0;
    for (; start + Long.BYTES <= end; start += Long.BYTES) {
      count += marks(matches(at(bytes, start), pattern));
    }
    return count + marks(first(end - start, matches(at(bytes, start), pattern)));
  }

  /** Where an ASCII character first occurs; the end, if nowhere. */
  public static int find(byte[] bytes, int start, int end, char wanted) {
    long pattern = wanted * EACH_BYTE;
    for (; start < end; start += Long.BYTES) {
      long found = matches(at(bytes, start), pattern);
      if (found != 0) {
        return Math.min(end, start + marks((found & -found) - 1 & HIGH_BITS));
      }
    }
    return end;
  }

  /** The characters of UTF-8, which are the bytes that do not continue one. */
  public static int characters(byte[] bytes, int start, int end) {
    int count = end - start;
    for (; start < end; start += Long.BYTES) {
      long word = at(bytes, start);
      long continuing = word & ~(word << 1) & HIGH_BITS;
      count -= marks(end - start < Long.BYTES ? first(end - start, continuing) : continuing);
    }
    return count;
  }

  /**
   * Whether some bytes are sound UTF-8. The library judges from the first that is not plainly so.
   */
  public static boolean isUtf8(byte[] bytes, int start, int end) {
    long awaited = 0;
    for (; start + Long.BYTES <= end; start += Long.BYTES) {
      long word = at(bytes, start);
      if (((word & HIGH_BITS) | awaited) != 0) {
        // Each byte from C2 to DF must have just one continuing byte after it.
        long leads = word & word << 1 & HIGH_BITS;
        long ofTwo = ~(word << 2) & ((word & 0x1e * EACH_BYTE) + 0x7e * EACH_BYTE);
        if ((leads & ~ofTwo) != 0 || (word & HIGH_BITS & ~leads) != (leads << 8 | awaited)) {
          break;
        }
        awaited = leads >>> 56;
      }
    }
    start -= awaited == 0 ? 0 : 1;
    return Utf8.isWellFormed(bytes, start, end - start);
  }

  /** How many bytes two runs of this length have in common at their start. */
  public static int sameBytes(byte[] one, int start, byte[] other, int otherStart, int length) {
    for (int i = 0; i < length; i += Long.BYTES) {
      long difference = at(one, start + i) ^ at(other, otherStart + i);
      if (difference != 0) {
        long below = (difference & -difference) - 1;
        return Math.min(length, i + marks(below & HIGH_BITS));
      }
    }
    return length;
  }

  /** The high bit of each byte that is the same in both. */
  private static long matches(long word, long pattern) {
    long difference = word ^ pattern;
    return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
  }

  private static int marks(long highBits) {
    return (int) (((highBits >>> 7) * EACH_BYTE) >>> 56);
  }
}
