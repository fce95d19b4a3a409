package dev.assay.spelling;

import static dev.assay.engine.PackedType.MOST_DIGITS;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.LongMath;
import java.util.ArrayList;
import java.util.List;

/**
 * What is left of a cell once its digits are taken out, as one number. A million different amounts
 * or times have only a few shapes, and a shape and its digits give the cell back as it was written.
 * Digits before the last that a long has room for stay in the shape.
 */
public final class DigitShape {
  /** No UTF-8 has this byte. */
  private static final byte HOLE = (byte) 0xff;

  private final byte[] bytes;

  /** The shape whose bytes {@link #strip} has left. */
  public DigitShape(byte[] stripped) {
    bytes = stripped;
  }

  /** Takes the digits out of a cell's UTF-8, and gives them. */
  public static long strip(byte[] cell, int start, int length) {
    long digits = 0;
    long unit = 1;
    for (int i = start + length - 1; i >= start && unit < 1_000_000_000_000_000_000L; i--) {
      int digit = cell[i] - '0';
      if (digit >= 0 && digit <= 9) {
        digits += digit * unit;
        unit *= 10;
        cell[i] = HOLE;
      }
    }
    return digits;
  }

  /** Puts digits back into a shape's bytes. */
  public static byte[] fill(byte[] stripped, long digits) {
    for (int i = stripped.length - 1; i >= 0; i--) {
      if (stripped[i] == HOLE) {
        long rest = digits / 10;
        stripped[i] = (byte) ('0' + digits - rest * 10);
        digits = rest;
      }
    }
    return stripped;
  }

  /** The cell of this shape whose digits are all 1, which suit any part of a number or a time. */
  public String example() {
    return new String(fill(bytes.clone(), ones(MOST_DIGITS)), UTF_8);
  }

  static long ones(int count) {
    return power(count) / 9;
  }

  static long power(int exponent) {
    return LongMath.pow(10, exponent);
  }

  /**
   * A run of digits in cells of this shape.
   *
   * @param fixed the value of those that stay in the shape
   * @param limit one more than the digits that are taken out can be
   */
  record Run(int length, long fixed, long limit) {}

  /** The runs of digits, from the left. */
  List<Run> runs() {
    List<Run> runs = new ArrayList<>();

    for (int i = bytes.length - 1; i >= 0; i--) {
      int length = 0;
      int holes = 0;
      long fixed = 0;
      for (; i >= 0 && (bytes[i] == HOLE || Cells.isDigit((char) bytes[i])); i--, length++) {
        holes += bytes[i] == HOLE ? 1 : 0;
        fixed += bytes[i] == HOLE ? 0 : (bytes[i] - '0') * power(Math.min(length, MOST_DIGITS));
      }
      if (length > 0) {
        runs.add(0, new Run(length, fixed, power(holes)));
      }
    }
    return runs;
  }
}
