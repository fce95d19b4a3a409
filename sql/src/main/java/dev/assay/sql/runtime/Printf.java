package dev.assay.sql.runtime;

import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One conversion of FORMAT, such as {@code %08.2f}. */
public final class Printf {
  /** Flags, width, precision and letter. */
  public static final Pattern CONVERSION =
      Pattern.compile("%([-+ #0']*)(\\*|\\d{0,4})(?:\\.(\\*|\\d{0,4}))?(.?)", Pattern.DOTALL);

  private Printf() {}

  static String format(String conversion, Object value) {
    Matcher parts = CONVERSION.matcher(conversion);
    if (!parts.matches()) {
      throw new ValueException("FORMAT does not know " + conversion + ".");
    }
    String flags = parts.group(1);
    int width = Integer.parseInt("0" + parts.group(2));
    int precision = parts.group(3) == null ? -1 : Integer.parseInt("0" + parts.group(3));
    char letter = parts.group(4).charAt(0);
    if (letter == 't' || letter == 'T') {
      return letter == 't' ? readable(value) : literal(value);
    }
    // Only these keep C's rules for a precision: no zeros to fill the width, and no digit for 0.
    boolean likeC = (letter == 'd' || letter == 'i') && !flags.contains("'");
    String text =
        likeC && precision == 0 && value.equals(0L)
            ? ""
            : body(Character.toLowerCase(letter), value, precision, flags.contains("#"));
    boolean number = letter != 's';
    if (number) {
      String sign =
          text.startsWith("-") ? "-" : flags.contains("+") ? "+" : flags.contains(" ") ? " " : "";
      String digits = text.startsWith("-") ? text.substring(1) : text;
      digits = flags.contains("'") ? grouped(digits, letter) : digits;
      sign += flags.contains("#") && Character.toLowerCase(letter) == 'x' ? "0x" : "";
      boolean zeros =
          flags.contains("0")
              && !flags.contains("-")
              && (value instanceof Long || Character.isDigit(digits.charAt(0)))
              && (precision < 0 || !likeC);
      text =
          sign
              + "0".repeat(zeros ? Math.max(0, width - sign.length() - digits.length()) : 0)
              + digits;
    }
    text = Character.isUpperCase(letter) ? text.toUpperCase(Locale.ROOT) : text;
    String padding = " ".repeat(Math.max(0, width - text.codePointCount(0, text.length())));
    return flags.contains("-") ? text + padding : padding + text;
  }

  /** C's %g. */
  static String general(double value, int digits) {
    return body('g', value, digits, false);
  }

  /** The {@code alternate} form keeps a point and its zeros, and starts an octal number with 0. */
  private static String body(char letter, Object value, int precision, boolean alternate) {
    if (letter == 's') {
      String text = value.toString();
      return precision < 0
          ? text
          : text.substring(
              0,
              text.offsetByCodePoints(
                  0, Math.min(precision, text.codePointCount(0, text.length()))));
    }
    if (value instanceof Long whole) {
      return integer(letter, whole, precision, alternate);
    }
    if (value instanceof Double real && !Double.isFinite(real)) {
      return real.isNaN() ? "nan" : real > 0 ? "inf" : "-inf";
    }
    BigDecimal exact =
        (value instanceof Double real ? new BigDecimal(real) : (BigDecimal) value).abs();
    RoundingMode mode = value instanceof Double ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP;
    String sign = value.toString().startsWith("-") && exact.signum() != 0 ? "-" : "";
    int places = precision < 0 ? 6 : precision;
    if (letter == 'f') {
      return sign + plain(exact.setScale(places, mode), alternate);
    }
    int significant = letter == 'e' ? places + 1 : Math.max(1, places);
    BigDecimal rounded = exact.round(new MathContext(significant, mode));
    int exponent = rounded.signum() == 0 ? 0 : rounded.precision() - rounded.scale() - 1;
    if (letter == 'g' && exponent >= -4 && exponent < significant) {
      return sign
          + plain(
              alternate
                  ? rounded.setScale(significant - 1 - exponent, mode)
                  : rounded.stripTrailingZeros(),
              alternate);
    }
    BigDecimal mantissa = rounded.movePointLeft(exponent).setScale(significant - 1, mode);
    return sign
        + plain(letter == 'g' && !alternate ? mantissa.stripTrailingZeros() : mantissa, alternate)
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  private static String integer(char letter, long value, int precision, boolean alternate) {
    int radix = letter == 'x' ? 16 : letter == 'o' ? 8 : 10;
    String digits =
        (alternate && radix == 8 ? "0" : "") + BigInteger.valueOf(value).abs().toString(radix);
    return (value < 0 ? "-" : "") + "0".repeat(Math.max(0, precision - digits.length())) + digits;
  }

  private static String plain(BigDecimal number, boolean withPoint) {
    return number.toPlainString() + (withPoint && number.scale() <= 0 ? "." : "");
  }

  /** Decimal digits go in threes, and the others in fours. */
  private static String grouped(String digits, char letter) {
    boolean hexadecimal = letter == 'x' || letter == 'X';
    int size = hexadecimal || letter == 'o' ? 4 : 3;
    int end = hexadecimal ? digits.length() : 0;
    while (end < digits.length() && Character.isDigit(digits.charAt(end))) {
      end++;
    }
    StringBuilder text = new StringBuilder(digits);
    for (int at = end - size; at > 0; at -= size) {
      text.insert(at, hexadecimal ? ':' : ',');
    }
    return text.toString();
  }

  /** %t. */
  private static String readable(Object value) {
    if (value instanceof Values.Bytes bytes) {
      return escaped(ByteStrings.asCharacters(bytes.bytes()), "'\"`", true);
    }
    String text = Conversions.text(value);
    return value instanceof Double && text.matches("-?\\d+") ? text + ".0" : text;
  }

  /** %T: a literal. */
  private static String literal(Object value) {
    if (value instanceof Values.Bytes bytes) {
      return "b" + quoted(ByteStrings.asCharacters(bytes.bytes()), true);
    } else if (value instanceof Double real) {
      return Double.isFinite(real) ? readable(real) : "CAST(\"" + readable(real) + "\" AS FLOAT64)";
    }
    String text = quoted(readable(value), false);
    return value instanceof String
        ? text
        : value instanceof Values.Json json
            ? "JSON " + quoted(json.text(), false)
            : Values.typeOf(value).kind()
                + " "
                + text
                + (value instanceof Values.Interval ? " YEAR TO SECOND" : "");
  }

  private static String quoted(String text, boolean bytes) {
    char quote = text.contains("\"") && !text.contains("'") ? '\'' : '"';
    return quote + escaped(text, String.valueOf(quote), bytes) + quote;
  }

  private static String escaped(String text, String quotes, boolean bytes) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int simple = bytes ? -1 : "\n\r\t".indexOf(c);
      if (simple >= 0) {
        escaped.append('\\').append("nrt".charAt(simple));
      } else if (c < ' ' || c == 0x7f || (bytes && c > 0x7f)) {
        escaped.append("\\x").append(HexFormat.of().toHexDigits((byte) c));
      } else {
        escaped.append(c == '\\' || quotes.indexOf(c) >= 0 ? "\\" : "").append(c);
      }
    }
    return escaped.toString();
  }
}
