package dev.assay.spelling;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A cell read as a number.
 *
 * @param plain the number with a minus, digits, a point and an exponent, and nothing else
 * @param digits the digits before the decimal mark, less leading zeros
 * @param decimals the digits after it, as written
 * @param scale the digits after it, less trailing zeros
 */
public record NumberText(String plain, Set<Trait> traits, int digits, int decimals, int scale) {
  /** The most digits that every FLOAT64 keeps. */
  public static final int FLOAT_DIGITS = 15;

  public static final String SPACES = " \u00a0\u202f";
  public static final String APOSTROPHES = "'’";

  /** Something in the way a number is written, beyond a minus and digits. */
  public enum Trait {
    DECIMAL_MARK,
    GROUPED_BY_OTHER_MARK,
    GROUPED_BY_SPACE,
    GROUPED_BY_APOSTROPHE,
    PLUS,
    UNICODE_MINUS,
    BRACKETS,
    TRAILING_MINUS,
    LEADING_ZEROS,
    EXPONENT,
    /** As in 9e42, which is as likely to be a code. */
    BARE_EXPONENT,
    /** Zeros beyond a spelling's scale. No number has this by itself; a spelling may allow it. */
    SURPLUS_ZEROS
  }

  /** Reads a trimmed cell, given the decimal mark; null when it is not a number. */
  public static @Nullable NumberText parse(String cell, char mark) {
    return cell.isEmpty() || cell.length() > 64 ? null : new Scanner(cell, mark).number();
  }

  public static char otherMark(char mark) {
    return mark == '.' ? ',' : '.';
  }

  public BigDecimal value() {
    return new BigDecimal(plain);
  }

  /** Whether it is written as SQL writes numbers, so that a plain cast reads it. */
  public boolean isPlain() {
    return !isGrouped()
        && !has(Trait.BRACKETS)
        && !has(Trait.TRAILING_MINUS)
        && !has(Trait.UNICODE_MINUS);
  }

  public boolean isGrouped() {
    return isGrouped(traits);
  }

  private static boolean isGrouped(Set<Trait> traits) {
    return traits.contains(Trait.GROUPED_BY_OTHER_MARK)
        || traits.contains(Trait.GROUPED_BY_SPACE)
        || traits.contains(Trait.GROUPED_BY_APOSTROPHE);
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public boolean hasExponent() {
    return has(Trait.EXPONENT) || has(Trait.BARE_EXPONENT);
  }

  public boolean fitsLong() {
    return scale == 0
        && !hasExponent()
        && (digits < 19 || value().toBigInteger().bitLength() < Long.SIZE);
  }

  /** Whether the nearest FLOAT64 prints as these same digits. */
  public boolean survivesFloat() {
    if (digits + scale <= FLOAT_DIGITS) {
      return true;
    }
    BigDecimal written = value().stripTrailingZeros();
    if (written.precision() <= FLOAT_DIGITS) {
      return true;
    }
    // Programs print up to 19 digits of a float's exact value.
    return IntStream.rangeClosed(FLOAT_DIGITS + 1, FLOAT_DIGITS + 4)
        .anyMatch(
            count ->
                new BigDecimal(
                            Double.parseDouble(plain),
                            new MathContext(count, RoundingMode.HALF_EVEN))
                        .compareTo(written)
                    == 0);
  }

  private static final class Scanner {
    private final String text;
    private final char mark;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final StringBuilder plain = new StringBuilder();
    private int at;
    private int end;

    Scanner(String text, char mark) {
      this.text = text;
      this.mark = mark;
      this.end = text.length();
    }

    @Nullable NumberText number() {
      sign();
      int signLength = plain.length();
      int whole = wholePart();
      if (whole < 0) {
        return null;
      }
      int zeros = 0;
      while (zeros < whole && plain.charAt(signLength + zeros) == '0') {
        zeros++;
      }
      if (zeros > 0 && whole > 1) {
        traits.add(Trait.LEADING_ZEROS);
      }
      int decimals = 0;
      if (peek() == mark) {
        at++;
        traits.add(Trait.DECIMAL_MARK);
        plain.append('.');
        decimals = digits();
      }
      int scale = decimals;
      while (scale > 0 && plain.charAt(plain.length() - 1 - (decimals - scale)) == '0') {
        scale--;
      }
      boolean complete = whole + decimals > 0 && exponent() && at == end;
      return complete
          ? new NumberText(plain.toString(), traits, whole - zeros, decimals, scale)
          : null;
    }

    private void sign() {
      char first = text.charAt(0);
      char last = text.charAt(end - 1);
      if (first == '+') {
        traits.add(Trait.PLUS);
        at++;
        return;
      }
      if (first == '-') {
        at++;
      } else if (first == '−') {
        traits.add(Trait.UNICODE_MINUS);
        at++;
      } else if (first == '(' && last == ')') {
        traits.add(Trait.BRACKETS);
        at++;
        end--;
      } else if (last == '-') {
        traits.add(Trait.TRAILING_MINUS);
        end--;
      } else {
        return;
      }
      plain.append('-');
    }

    /** The count of digits, or -1 when the groups are not thousands or Indian lakhs. */
    private int wholePart() {
      boolean startsWithZero = peek() == '0';
      int first = digits();
      Trait grouping = groupingOf(peek());
      if (grouping == null) {
        return first;
      }
      traits.add(grouping);
      boolean mayBeLakhs = peek() == ',' && first <= 2;
      int total = first;
      int groups = 0;
      int pairs = 0;
      int last = 0;
      while (groupingOf(peek()) == grouping) {
        at++;
        last = digits();
        if (last != 3 && last != 2) {
          return -1;
        }
        total += last;
        groups++;
        pairs += last == 2 ? 1 : 0;
      }
      boolean sound = last == 3 && (pairs == 0 || (mayBeLakhs && pairs == groups - 1));
      return sound && first >= 1 && first <= 3 && !startsWithZero ? total : -1;
    }

    private @Nullable Trait groupingOf(char c) {
      if (c == otherMark(mark)) {
        return Trait.GROUPED_BY_OTHER_MARK;
      }
      if (SPACES.indexOf(c) >= 0) {
        return Trait.GROUPED_BY_SPACE;
      }
      return APOSTROPHES.indexOf(c) >= 0 ? Trait.GROUPED_BY_APOSTROPHE : null;
    }

    private boolean exponent() {
      if (peek() != 'e' && peek() != 'E') {
        return true;
      }
      if (isGrouped(traits)) {
        return false;
      }
      at++;
      plain.append('e');
      boolean signed = peek() == '+' || peek() == '-';
      if (signed) {
        plain.append(text.charAt(at++));
      }
      traits.add(
          signed || traits.contains(Trait.DECIMAL_MARK) ? Trait.EXPONENT : Trait.BARE_EXPONENT);
      char first = peek();
      int count = digits();
      // Up to 199, so that no mantissa of this length overflows or vanishes.
      return count == 1 || count == 2 || (count == 3 && first <= '1');
    }

    private int digits() {
      int start = at;
      while (Cells.isDigit(peek())) {
        at++;
      }
      plain.append(text, start, at);
      return at - start;
    }

    private char peek() {
      return at < end ? text.charAt(at) : '\0';
    }
  }
}
