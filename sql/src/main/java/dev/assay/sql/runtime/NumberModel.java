package dev.assay.sql.runtime;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a number by the FORMAT of a CAST, such as {@code $999,999.00}. */
final class NumberModel {
  private static final Pattern FLAGS = Pattern.compile("(?i)FM|B|[$CL]");
  private static final Pattern SHAPE =
      Pattern.compile("(?i)(S?)((?:[09X][09X,G]*)?)(?:([.DV])([09]*))?(EEEE)?(S|MI|PR)?");

  private final boolean compact;
  private final boolean blankIfZero;
  private final String currency;
  private final String sign;
  private final boolean signFirst;
  private final String whole;
  private final String point;
  private final String fraction;
  private final boolean scientific;
  private final boolean hexadecimal;

  NumberModel(String format) {
    List<String> flags = FLAGS.matcher(format).results().map(MatchResult::group).toList();
    List<String> symbols = flags.stream().filter(flag -> flag.matches("(?i)[$CL]")).toList();
    Matcher shape = SHAPE.matcher(FLAGS.matcher(format).replaceAll(""));
    if (format.matches("(?i).*(RN|TM).*")) {
      throw new UnsupportedOperationException("The number formats RN and TM are not supported.");
    }
    if (!shape.matches()
        || symbols.size() > 1
        || (!shape.group(1).isEmpty() && shape.group(6) != null)
        || !format.matches("(?i).*[09X].*")) {
      throw new ValueException(
          "'" + format + "' is not a format of numbers. Write it as in '$999,990.00'.");
    }
    compact = flags.stream().anyMatch("FM"::equalsIgnoreCase);
    blankIfZero = flags.stream().anyMatch("B"::equalsIgnoreCase);
    currency =
        symbols.isEmpty()
            ? ""
            : symbols.get(0).equals("C") ? "USD" : symbols.get(0).equals("c") ? "usd" : "$";
    signFirst = !shape.group(1).isEmpty();
    sign = (signFirst ? "S" : requireNonNullElse(shape.group(6), "")).toUpperCase(Locale.ROOT);
    scientific = shape.group(5) != null;
    whole =
        scientific && shape.group(2).length() > 1 ? shape.group(2).substring(0, 1) : shape.group(2);
    point = requireNonNullElse(shape.group(3), "").toUpperCase(Locale.ROOT);
    fraction = requireNonNullElse(shape.group(4), "");
    hexadecimal = whole.matches("(?i).*X.*");
    if (hexadecimal
        && (blankIfZero
            || scientific
            || !(currency + point).isEmpty()
            || !whole.matches("(?i)[0X]+"))) {
      throw new ValueException("Beside X, a format of numbers takes only 0, FM and a sign.");
    }
  }

  String format(Number value) {
    boolean finite = !(value instanceof Double real) || Double.isFinite(real);
    if (!finite) {
      throw new UnsupportedOperationException(
          "CAST with FORMAT of infinity or NaN is not supported.");
    }
    BigDecimal number =
        value instanceof Double real ? new BigDecimal(real) : new BigDecimal(value.toString());
    RoundingMode rounding =
        value instanceof Double && !hexadecimal ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP;
    BigDecimal size =
        scientific
            ? number.abs().round(new MathContext(fraction.length() + 1, rounding))
            : number.abs();
    int exponent = scientific && size.signum() != 0 ? size.precision() - size.scale() - 1 : 0;
    size = size.movePointLeft(exponent).setScale(fraction.length(), rounding);
    String digits =
        digits(size)
            + (scientific
                ? "E"
                    + (exponent < 0 ? "-" : "+")
                    + (Math.abs(exponent) < 10 ? "0" : "")
                    + Math.abs(exponent)
                : "");
    String text = signed(digits, number.signum());
    return blankIfZero && size.toBigInteger().signum() == 0
        ? " ".repeat(compact ? 0 : text.length())
        : compact ? text.strip() : text;
  }

  private String digits(BigDecimal size) {
    String integer = size.toBigInteger().toString(hexadecimal ? 16 : 10);
    String places =
        fraction.isEmpty()
            ? ""
            : size.toPlainString().substring(size.toPlainString().indexOf('.') + 1);
    String mark = point.isEmpty() || point.equals("V") ? "" : ".";
    StringBuilder left =
        new StringBuilder(integer.equals("0") && !fraction.isEmpty() && !scientific ? "" : integer);
    if (left.length() > whole.replaceAll("(?i)[,G]", "").length()) {
      return whole.replaceAll("(?i)G", ",").replaceAll("[^,]", "#")
          + mark
          + "#".repeat(fraction.length());
    }
    char[] text = new char[whole.length()];
    boolean lower = false;
    for (int i = whole.length() - 1; i >= 0; i--) {
      char element = whole.charAt(i);
      boolean padded = whole.lastIndexOf('0', i) >= 0;
      lower = element == 'x' || (lower && element != 'X');
      if (",Gg".indexOf(element) >= 0) {
        text[i] = padded || !left.isEmpty() ? ',' : ' ';
      } else if (left.isEmpty()) {
        text[i] = padded ? '0' : ' ';
      } else {
        text[i] =
            lower
                ? left.charAt(left.length() - 1)
                : Character.toUpperCase(left.charAt(left.length() - 1));
        left.setLength(left.length() - 1);
      }
    }
    return new String(text)
        + mark
        + (compact && !mark.isEmpty() ? places.replaceFirst("0+$", "") : places);
  }

  /** The sign and the currency stand next to the first digit. */
  private String signed(String digits, int signum) {
    String bare = digits.stripLeading();
    String minus = signum < 0 ? "-" : " ";
    String explicit = signum < 0 ? "-" : "+";
    String before =
        switch (sign) {
          case "" -> minus;
          case "S" -> signFirst ? explicit : "";
          case "PR" -> signum < 0 ? "<" : " ";
          default -> "";
        };
    String after =
        switch (sign) {
          case "MI" -> minus;
          case "S" -> signFirst ? "" : explicit;
          case "PR" -> signum < 0 ? ">" : " ";
          default -> "";
        };
    return " ".repeat(digits.length() - bare.length()) + before + currency + bare + after;
  }
}
