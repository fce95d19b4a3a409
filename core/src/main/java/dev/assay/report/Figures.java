package dev.assay.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;

/** Numbers and lists as people read them, the same in every locale. */
public final class Figures {
  private Figures() {}

  /** {@code 1,234}. */
  public static String count(long count) {
    return number(BigDecimal.valueOf(count));
  }

  /** {@code 1 row}, {@code 1,234 rows}, {@code 2 exact copies}. */
  public static String count(long count, String noun) {
    return count(count) + " " + plural(count, noun);
  }

  public static String count(long count, String one, String many) {
    return count(count) + " " + (count == 1 ? one : many);
  }

  /** The regular English plural of a noun, unless the count is one. */
  public static String plural(long count, String noun) {
    if (count == 1) {
      return noun;
    } else if (noun.endsWith("y")
        && "aeiou".indexOf(noun.charAt(Math.max(0, noun.length() - 2))) < 0) {
      return noun.substring(0, noun.length() - 1) + "ies";
    }
    boolean hisses =
        noun.endsWith("s") || noun.endsWith("x") || noun.endsWith("ch") || noun.endsWith("sh");
    return noun + (hisses ? "es" : "s");
  }

  /** Every digit, with the thousands grouped. */
  public static String number(BigDecimal number) {
    StringBuilder text = new StringBuilder(number.toPlainString());
    int point = text.indexOf(".");
    int first = number.signum() < 0 ? 1 : 0;
    for (int at = (point < 0 ? text.length() : point) - 3; at > first; at -= 3) {
      text.insert(at, ',');
    }
    return text.toString();
  }

  /** {@code 36,829.00}: at least two decimals, and more rather than rounding. */
  public static String money(BigDecimal amount) {
    return number(
        amount.setScale(
            Math.max(2, amount.stripTrailingZeros().scale()), RoundingMode.UNNECESSARY));
  }

  public static String percent(long part, long whole) {
    return percent(whole == 0 ? 0 : (double) part / whole);
  }

  /** A share of one, such as {@code 3.5%}. Only none is {@code 0%} and only all is {@code 100%}. */
  public static String percent(double share) {
    if (share > 0 && share < 0.0005) {
      return "<0.1%";
    } else if (share < 1 && share >= 0.9995) {
      return ">99.9%";
    }
    return Double.isFinite(share) ? tenths(share * 100) + "%" : "n/a";
  }

  /** {@code 512 B}, {@code 1.5 MB}, in powers of a thousand. */
  public static String bytes(long bytes) {
    List<String> units = List.of("B", "kB", "MB", "GB", "TB", "PB", "EB");
    double size = (double) bytes;
    int unit = 0;
    while (size >= 999.5) {
      size /= 1000;
      unit++;
    }
    return tenths(size >= 100 ? Math.rint(size) : size) + " " + units.get(unit);
  }

  /** {@code 0.4 s}, {@code 3 min 20 s}, {@code 2 d 5 h}: the two largest units. */
  public static String duration(Duration duration) {
    Duration length = duration.abs();
    if (length.toMinutes() == 0) {
      long millis = length.toMillis();
      return millis > 0 && millis < 100 ? millis + " ms" : tenths(millis / 1000.0) + " s";
    }
    long[] parts = {
      length.toDays(), length.toHoursPart(), length.toMinutesPart(), length.toSecondsPart()
    };
    List<String> units = List.of("d", "h", "min", "s");
    int first = parts[0] > 0 ? 0 : parts[1] > 0 ? 1 : 2;
    String rest = parts[first + 1] == 0 ? "" : " " + parts[first + 1] + " " + units.get(first + 1);
    return count(parts[first]) + " " + units.get(first) + rest;
  }

  /** {@code a, b and c}. */
  public static String list(List<String> items) {
    return Text.list(items).toString();
  }

  /** {@code a, b and 3 more}. */
  public static String list(List<String> items, int most) {
    return Text.list(items, most).toString();
  }

  private static String tenths(double value) {
    return number(BigDecimal.valueOf(value).setScale(1, RoundingMode.HALF_UP).stripTrailingZeros());
  }

  /** A value for a list: in quotes, if it has a comma or a space at an end. */
  public static String setOff(String value) {
    return value.contains(",") || !value.strip().equals(value) ? "'" + value + "'" : value;
  }
}
