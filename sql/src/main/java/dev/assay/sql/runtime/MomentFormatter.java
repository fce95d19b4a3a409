package dev.assay.sql.runtime;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a date or time by a format string. */
final class MomentFormatter {
  static final List<String> MONTHS =
      List.of(
          "January",
          "February",
          "March",
          "April",
          "May",
          "June",
          "July",
          "August",
          "September",
          "October",
          "November",
          "December");
  static final List<String> DAYS =
      List.of("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday");
  static final Map<String, String> SHORTHANDS =
      Map.of(
          "F",
          "%Y-%m-%d",
          "T",
          "%H:%M:%S",
          "X",
          "%H:%M:%S",
          "R",
          "%H:%M",
          "D",
          "%m/%d/%y",
          "x",
          "%m/%d/%y",
          "r",
          "%I:%M:%S %p",
          "c",
          "%a %b %e %H:%M:%S %Y",
          "h",
          "%b");

  /** Flags, a width, and the element itself. */
  private static final Pattern ELEMENT =
      Pattern.compile(
          "%([-_0^#]*)(\\d{0,3})(?:O(?=[deHImMSuUVwWy])|E(?=[cCxXyY]))?(E(?:\\*|\\d+)[SfzY]|E[a-zA-Z]|O[a-zA-Z]|:z|[a-zA-Z%])");

  private final Object moment;
  private final ZoneOffset offset;
  private final LocalDateTime civil;

  MomentFormatter(Object moment, ZoneId zone) {
    this.moment = moment;
    offset =
        moment instanceof Instant instant ? Moments.wholeMinutes(instant, zone) : ZoneOffset.UTC;
    civil =
        moment instanceof Instant instant
            ? LocalDateTime.ofInstant(instant, offset)
            : Moments.civil(moment, offset);
  }

  /** The element that follows the percent sign at this index, such as {@code Y} or {@code E*S}. */
  static String elementAt(String format, int percent) {
    int end = percent + 1;
    if (format.startsWith("E", end)) {
      do {
        end++;
      } while (end < format.length()
          && (format.charAt(end) == '*' || Character.isDigit(format.charAt(end))));
    }
    return format.substring(percent + 1, Math.min(format.length(), end + 1));
  }

  /** Whether values of this kind have what an element shows. */
  static boolean applies(String element, Kind kind) {
    char letter = element.charAt(element.length() - 1);
    if (letter == 'Z' || letter == 'z') {
      return kind == Kind.TIMESTAMP;
    }
    if (letter == 's') {
      return kind == Kind.TIMESTAMP || kind == Kind.DATETIME;
    }
    if (kind == Kind.DATE) {
      return "HIklMPpRrSTXc".indexOf(letter) < 0;
    }
    return kind != Kind.TIME || "AaBbCcDdeFGgJjhmQUuVWwxYy".indexOf(letter) < 0;
  }

  String format(String format) {
    StringBuilder text = new StringBuilder();
    Matcher found = ELEMENT.matcher(format);
    int end = 0;
    for (; found.find(); end = found.end()) {
      text.append(format, end, found.start()).append(shown(found));
    }
    return text.append(format, end, format.length()).toString();
  }

  /** One element that is sure to exist. */
  String shown(String element) {
    return requireNonNull(element(element));
  }

  /** As in C, what is no element stays as it is written. */
  private String shown(MatchResult found) {
    String flags = found.group(1);
    String width = found.group(2);
    String element = found.group(3);
    // Google looks at what a kind of value lacks only in the plainer elements.
    boolean checked =
        (flags.isEmpty() || flags.equals("0")) && !element.equals(":z") && !element.equals("E*z");
    String text =
        checked && !applies(element, Values.typeOf(moment).kind()) ? null : element(element);
    if (text == null) {
      return found.group();
    }
    return flags.isEmpty() && width.isEmpty() ? text : flagged(text, element, flags, width);
  }

  /**
   * {@code -} drops a number's padding, {@code _} and {@code 0} choose it, {@code ^} capitalises.
   */
  private static String flagged(String text, String element, String flags, String width) {
    boolean number = isAnyOf(element, "CdegGHIjklmMSuUVwWyY");
    if ((!number && !isAnyOf(element, "aAbBh")) || flags.length() > 1) {
      // SAFE. must not turn what Assay lacks into NULL.
      throw new UnsupportedOperationException(
          "The format element %" + flags + width + element + " is not supported.");
    }
    String bare =
        number
            ? String.valueOf(Integer.parseInt(text.strip()))
            : isAnyOf(flags, "#^") ? text.toUpperCase(Locale.ROOT) : text;
    boolean zeros =
        flags.equals("0") || (number && !isAnyOf(flags, "-_") && !isAnyOf(element, "ekl"));
    int least = Math.max(Integer.parseInt("0" + width), flags.equals("-") ? 0 : text.length());
    return (zeros ? "0" : " ").repeat(Math.max(0, least - bare.length())) + bare;
  }

  private @Nullable String element(String element) {
    int weekday = civil.getDayOfWeek().getValue();
    int hour = (civil.getHour() + 11) % 12 + 1;
    String zone = offset.getTotalSeconds() == 0 ? "+00:00" : offset.getId();
    return switch (element) {
      case "Y" -> String.valueOf(civil.getYear());
      case "E4Y" -> padded(civil.getYear(), 4, "0");
      case "y" -> two(civil.getYear() % 100);
      case "C" -> String.valueOf(civil.getYear() / 100);
      case "G" -> String.valueOf(civil.get(IsoFields.WEEK_BASED_YEAR));
      case "g" -> two(civil.get(IsoFields.WEEK_BASED_YEAR) % 100);
      case "Q" -> String.valueOf(civil.get(IsoFields.QUARTER_OF_YEAR));
      case "m" -> two(civil.getMonthValue());
      case "B" -> MONTHS.get(civil.getMonthValue() - 1);
      case "b" -> MONTHS.get(civil.getMonthValue() - 1).substring(0, 3);
      case "d" -> two(civil.getDayOfMonth());
      case "e" -> padded(civil.getDayOfMonth(), 2, " ");
      case "j" -> padded(civil.getDayOfYear(), 3, "0");
      case "A" -> DAYS.get(weekday - 1);
      case "a" -> DAYS.get(weekday - 1).substring(0, 3);
      case "u" -> String.valueOf(weekday);
      case "w" -> String.valueOf(weekday % 7);
      case "U" -> two((civil.getDayOfYear() + 6 - weekday % 7) / 7);
      case "W" -> two((civil.getDayOfYear() + 7 - weekday) / 7);
      case "V" -> two(civil.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
      case "H" -> two(civil.getHour());
      case "k" -> padded(civil.getHour(), 2, " ");
      case "I" -> two(hour);
      case "l" -> padded(hour, 2, " ");
      case "M" -> two(civil.getMinute());
      case "S" -> two(civil.getSecond());
      case "p" -> civil.getHour() < 12 ? "AM" : "PM";
      case "P" -> civil.getHour() < 12 ? "am" : "pm";
      case "s" -> String.valueOf(civil.toEpochSecond(offset));
      case "Ez", ":z" -> zone;
      case "E*z" -> zone + ":00";
      case "ET" -> "T";
      case "z" -> zone.replace(":", "");
      case "Z" ->
          "UTC"
              + (offset.getTotalSeconds() == 0
                  ? ""
                  : offset.getTotalSeconds() % 3600 == 0
                      ? zone.substring(0, 3).replaceFirst("([-+])0", "$1")
                      : zone.replace(":", ""));
      case "n" -> "\n";
      case "t" -> "\t";
      case "%" -> "%";
      default -> other(element);
    };
  }

  private @Nullable String other(String element) {
    if (SHORTHANDS.containsKey(element)) {
      return format(SHORTHANDS.get(element));
    }
    if (!element.matches("E(\\*|\\d\\d?)[Sf]")) {
      return null;
    }
    String digits = padded(civil.getNano(), 9, "0") + "0".repeat(99);
    String fraction =
        element.startsWith("E*")
            ? digits.replaceFirst("0+$", "")
            : digits.substring(0, Integer.parseInt(element.substring(1, element.length() - 1)));
    if (element.endsWith("f")) {
      return fraction.isEmpty() && element.equals("E*f") ? "0" : fraction;
    }
    return two(civil.getSecond()) + (fraction.isEmpty() ? "" : "." + fraction);
  }

  private static boolean isAnyOf(String text, String characters) {
    return text.length() == 1 && characters.contains(text);
  }

  private static String two(int number) {
    return padded(number, 2, "0");
  }

  private static String padded(int number, int width, String fill) {
    String digits = String.valueOf(number);
    return fill.repeat(Math.max(0, width - digits.length())) + digits;
  }
}
