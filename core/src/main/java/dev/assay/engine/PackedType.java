package dev.assay.engine;

import dev.assay.sql.runtime.Moments;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.math.BigDecimal;
import java.util.function.LongToDoubleFunction;

/**
 * The numbers or times of one type, each as a {@code long}, in the order of the values: a decimal's
 * digits, a float's bits, a time's microseconds. A truth is 0 or 1.
 */
public record PackedType(Type type) {
  /** Stands for no value. */
  public static final long NONE = Long.MIN_VALUE;

  /** As many digits as a long always has room for. */
  public static final int MOST_DIGITS = 18;

  /** A finite value, in its type's scale; {@link #NONE} if a long has no room for it. */
  public long pack(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.precision() <= MOST_DIGITS ? decimal.unscaledValue().longValueExact() : NONE;
    } else if (value instanceof Double real) {
      return packFloat(real);
    }
    return value instanceof Long whole ? whole : Moments.micros(value);
  }

  public Object unpack(long packed) {
    if (type.is(Kind.BOOL)) {
      return packed != 0;
    } else if (type.isDecimal()) {
      return BigDecimal.valueOf(packed, type.scale());
    } else if (type.is(Kind.FLOAT64)) {
      return unpackFloat(packed);
    }
    return type.isNumber() ? (Object) packed : Moments.ofMicros(packed, type.kind());
  }

  /** Unpacks to a double, for arithmetic that need not be exact. */
  public LongToDoubleFunction places() {
    double unit = type.isDecimal() ? Math.pow(10, type.scale()) : 1;
    return type.is(Kind.FLOAT64) ? PackedType::unpackFloat : packed -> (double) packed / unit;
  }

  public static long packFloat(double value) {
    return flipped(Double.doubleToRawLongBits(value + 0.0));
  }

  public static double unpackFloat(long packed) {
    return Double.longBitsToDouble(flipped(packed));
  }

  /** The bits of negative floats run the other way. */
  private static long flipped(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }
}
