package dev.assay.profile.finding.text;

import dev.assay.sql.runtime.Regexes;
import java.util.Optional;

/** Reduces a value to the kinds of its characters, so that values written alike compare equal. */
public final class Shapes {
  private Shapes() {}

  /** One sign a character: {@code AB-12} is {@code AA-99}, and so is {@code ab-12}. */
  public static String exact(String value) {
    StringBuilder shape = new StringBuilder(value.length());
    for (int i = 0; i < value.length(); i++) {
      shape.append(sign(value.charAt(i)));
    }
    return shape.toString();
  }

  /** One sign a number or a run of words: {@code 12 High Street} is {@code 9 A}. */
  public static String loose(String value) {
    StringBuilder shape = new StringBuilder();
    char last = 0;
    for (int i = 0; i < value.length(); i++) {
      char sign = sign(value.charAt(i));
      boolean betweenWords =
          sign == ' ' && last == 'A' && i + 1 < value.length() && sign(value.charAt(i + 1)) == 'A';
      if (!betweenWords && (sign != last || (sign != 'A' && sign != '9'))) {
        shape.append(sign);
        last = sign;
      }
    }
    return shape.toString();
  }

  /** A regular expression for the whole values of an {@link #exact} shape. */
  public static String exactPattern(String shape) {
    StringBuilder pattern = new StringBuilder("^");
    for (int i = 0; i < shape.length(); ) {
      int start = i;
      while (i < shape.length() && shape.charAt(i) == shape.charAt(start)) {
        i++;
      }
      pattern.append(pattern(shape.charAt(start)));
      pattern.append(i - start > 1 ? "{" + (i - start) + "}" : "");
    }
    return pattern.append('$').toString();
  }

  /** A regular expression for the whole values of a {@link #loose} shape. */
  public static String loosePattern(String shape) {
    StringBuilder pattern = new StringBuilder("^");
    for (int i = 0; i < shape.length(); i++) {
      char sign = shape.charAt(i);
      pattern.append(sign == 'A' ? "\\pL+( \\pL+)*" : sign == '9' ? "\\d+" : pattern(sign));
    }
    return pattern.append('$').toString();
  }

  /** The value's letters and digits set into an exact shape, if they are just what it needs. */
  public static Optional<String> pouredInto(String shape, String value) {
    StringBuilder poured = new StringBuilder();
    int[] signs = value.chars().filter(Character::isLetterOrDigit).toArray();
    int next = 0;
    for (int i = 0; i < shape.length(); i++) {
      char sign = shape.charAt(i);
      if (sign != 'A' && sign != '9') {
        poured.append(sign);
      } else if (next < signs.length && sign((char) signs[next]) == sign) {
        poured.append((char) signs[next++]);
      } else {
        return Optional.empty();
      }
    }
    return next == signs.length ? Optional.of(poured.toString()) : Optional.empty();
  }

  private static String pattern(char sign) {
    return sign == 'A' ? "\\pL" : sign == '9' ? "\\d" : Regexes.quote(String.valueOf(sign));
  }

  private static char sign(char character) {
    return character >= '0' && character <= '9'
        ? '9'
        : Character.isLetter(character) ? 'A' : character;
  }
}
