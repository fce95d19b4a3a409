package dev.assay.sql.runtime;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import dev.assay.sql.type.Type.Kind;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes and reads a date or time by the FORMAT of a CAST, such as {@code YYYY-MM-DD HH24:MI}. */
public final class MomentModel {
  private static final Pattern ELEMENT =
      Pattern.compile(
          "(?i)Y,YYY|Y{1,4}|RRRR|RR|MONTH|MON|MM|MI|DAY|DY|D{1,3}|HH24|HH12|HH|SSSSS|SS|FF[1-9]|[AP]\\.M\\.|[AP]M|TZ[HM]|[-./,';:]| +|\"(?:[^\"\\\\]|\\\\[\"\\\\])*\"");

  private final String format;
  private final List<String> elements = new ArrayList<>();
  private final Supplier<Reader> reader = Suppliers.memoize(this::newReader);

  MomentModel(String format, Kind kind) {
    this.format = format;
    Matcher element = ELEMENT.matcher(format);
    for (int at = 0; at < format.length(); at = element.end()) {
      if (!element.region(at, format.length()).lookingAt()) {
        throw new ValueException(
            "The format '"
                + format
                + "' has no element at character "
                + (at + 1)
                + ". Put plain text in double quotes.");
      }
      char field = field(element.group());
      boolean fits =
          field == ' '
              || (field == 'z'
                  ? kind == Kind.TIMESTAMP
                  : "ymd".indexOf(field) >= 0 ? kind != Kind.TIME : kind != Kind.DATE);
      if (!fits) {
        throw new ValueException("A " + kind + " has no " + element.group() + ".");
      }
      elements.add(element.group());
    }
  }

  /** Whether what a format reads owes nothing to today's year and month. */
  public static boolean isSelfContained(String format) {
    return format.matches(
        "(?is)(?=.*(YYYY|RRRR|Y,YYY))(?=.*(MM|MON|DDD))[^\"]*(\"[^\"YyMm]*\"[^\"]*)*");
  }

  /**
   * What an element gives: year, month, day, hour, minute, second, fraction, half of the day or
   * zone.
   */
  private static char field(String element) {
    String name = element.toUpperCase(Locale.ROOT);
    return switch (name.charAt(0)) {
      case 'Y', 'R' -> 'y';
      case 'M' -> name.equals("MI") ? 'i' : 'm';
      case 'D', 'H', 'S', 'F' -> Character.toLowerCase(name.charAt(0));
      case 'A', 'P' -> 'a';
      case 'T' -> 'z';
      default -> ' ';
    };
  }

  private static String literal(String element) {
    return element.startsWith("\"")
        ? element.substring(1, element.length() - 1).replaceAll("\\\\(.)", "$1")
        : element;
  }

  String format(Object moment, ZoneId zone) {
    MomentFormatter parts = new MomentFormatter(moment, zone);
    return elements.stream()
        .map(
            element ->
                field(element) == ' '
                    ? literal(element)
                    : inCaseOf(element, written(element.toUpperCase(Locale.ROOT), parts)))
        .collect(joining());
  }

  private static String written(String element, MomentFormatter parts) {
    return switch (element) {
      case "YYYY", "RRRR" -> parts.shown("E4Y");
      case "YYY", "YY", "RR", "Y" -> {
        String year = parts.shown("E4Y");
        yield year.substring(year.length() - element.length());
      }
      case "Y,YYY" -> throw new ValueException("Y,YYY can be read, and not written.");
      case "MM" -> parts.shown("m");
      case "MON" -> parts.shown("b");
      case "MONTH" -> parts.shown("B");
      case "DAY" -> parts.shown("A");
      case "DY" -> parts.shown("a");
      case "D" -> String.valueOf(Integer.parseInt(parts.shown("w")) + 1);
      case "DD" -> parts.shown("d");
      case "DDD" -> parts.shown("j");
      case "HH", "HH12" -> parts.shown("I");
      case "HH24" -> parts.shown("H");
      case "MI" -> parts.shown("M");
      case "SS" -> parts.shown("S");
      case "SSSSS" ->
          String.format(Locale.ROOT, "%05d", LocalTime.parse(parts.shown("T")).toSecondOfDay());
      case "AM", "PM" -> parts.shown("p");
      case "A.M.", "P.M." -> parts.shown("p").charAt(0) + ".M.";
      case "TZH" -> parts.shown("z").substring(0, 3);
      case "TZM" -> parts.shown("z").substring(3);
      default -> parts.format("%E" + element.charAt(2) + "S").substring(3);
    };
  }

  private static String inCaseOf(String element, String text) {
    if (Character.isLowerCase(element.charAt(0))) {
      return text.toLowerCase(Locale.ROOT);
    }
    return element.length() > 1 && Character.isLowerCase(element.charAt(1)) && field(element) != 'a'
        ? text
        : text.toUpperCase(Locale.ROOT);
  }

  /** The pattern of texts in the format, and the element that each of its groups holds. */
  private record Reader(Pattern pattern, List<String> names) {}

  Object parse(String text, Kind kind, ZoneId zone) {
    Reader own = reader.get();
    Matcher parts = own.pattern().matcher(text);
    if (!parts.matches()) {
      throw new ValueException("'" + text + "' does not fit the format '" + format + "'.");
    }
    Map<String, String> given = new HashMap<>();
    own.names().forEach(name -> given.put(name, parts.group(given.size() + 1)));
    return moment(given, kind, zone);
  }

  private Reader newReader() {
    List<String> names =
        elements.stream()
            .filter(element -> field(element) != ' ')
            .map(element -> element.toUpperCase(Locale.ROOT))
            .toList();
    requireReadable(names);
    StringBuilder regex = new StringBuilder("(?U)\\s*");
    for (int i = 0; i < elements.size(); i++) {
      String element = elements.get(i);
      boolean last = i == elements.size() - 1;
      boolean delimited =
          last || !elements.get(i + 1).matches("(?i)[YRHSF].*|M[MI]|DD+|TZM|\"\\d.*");
      regex.append(
          field(element) != ' '
              ? "(" + pattern(element.toUpperCase(Locale.ROOT), delimited) + ")"
              : element.isBlank()
                  ? (i == 0 || last ? "\\s*" : "\\s+")
                  : Pattern.quote(literal(element)));
    }
    return new Reader(Pattern.compile(regex + "\\s*"), names);
  }

  private void requireReadable(List<String> names) {
    String fields =
        names.stream()
            .filter(name -> !name.equals("TZM"))
            .map(name -> String.valueOf(field(name)))
            .collect(joining());
    boolean twelve = names.contains("HH") || names.contains("HH12");
    if (fields.chars().distinct().count() < fields.length()
        || Set.copyOf(names).size() < names.size()
        || twelve != fields.contains("a")
        || (names.contains("DDD") && fields.contains("m"))
        || (names.contains("SSSSS") && fields.matches(".*[hi].*"))
        || Stream.of("D", "DY", "DAY").anyMatch(names::contains)) {
      throw new ValueException(
          "The format '"
              + format
              + "' cannot be read by: it has a part twice, a weekday, or only one of HH12 and AM.");
    }
  }

  private static String pattern(String element, boolean delimited) {
    int digits =
        switch (element) {
          case "MONTH", "MON", "AM", "PM", "A.M.", "P.M.", "TZH", "Y,YYY" -> 0;
          case "HH12", "HH24", "TZM" -> 2;
          default -> element.startsWith("FF") ? element.charAt(2) - '0' : element.length();
        };
    return switch (element) {
      case "MONTH" -> "(?i:" + String.join("|", MomentFormatter.MONTHS) + ")";
      case "MON" ->
          MomentFormatter.MONTHS.stream()
              .map(month -> month.substring(0, 3))
              .collect(joining("|", "(?i:", ")"));
      case "AM", "PM" -> "(?i:[AP]M)";
      case "A.M.", "P.M." -> "(?i:[AP]\\.M\\.)";
      case "TZH" -> "[-+ ][0-9]{" + (delimited ? "1," : "") + "2}";
      case "Y,YYY" -> "[0-9]{1,2},[0-9]{3}";
      default ->
          "[0-9]{"
              + (delimited ? "1," + (digits == 4 && field(element) == 'y' ? 5 : digits) : digits)
              + "}";
    };
  }

  private static Object moment(Map<String, String> given, Kind kind, ZoneId zone) {
    LocalDate today = LocalDate.now(zone);
    LocalDateTime civil = today.withDayOfMonth(1).atStartOfDay();
    // The year and month go first, since they settle which days there are.
    for (String name :
        given.keySet().stream()
            .sorted(Comparator.comparingInt(name -> "ymdhisfaz".indexOf(field(name))))
            .toList()) {
      civil = with(civil, name, requireNonNull(given.get(name)), today.getYear());
    }
    String hours = given.get("TZH");
    int sign = hours != null && hours.startsWith("-") ? -1 : 1;
    ZoneId own =
        hours == null && !given.containsKey("TZM")
            ? zone
            : ZoneOffset.ofHoursMinutes(
                hours == null ? 0 : sign * Integer.parseInt(hours.substring(1)),
                sign * Integer.parseInt(given.getOrDefault("TZM", "0")));
    return kind == Kind.TIME
        ? civil.toLocalTime()
        : kind == Kind.TIMESTAMP
            ? Moments.instant(civil, own)
            : Moments.cast(Moments.checked(civil), kind);
  }

  private static LocalDateTime with(
      LocalDateTime civil, String element, String text, int thisYear) {
    int number = text.matches("[0-9,]+") ? Integer.parseInt(text.replace(",", "")) : 0;
    return switch (element) {
      case "YYYY", "RRRR", "Y,YYY" -> civil.withYear(number);
      case "YYY", "YY", "Y" ->
          civil.withYear(thisYear - thisYear % (int) Math.pow(10, element.length()) + number);
      case "RR" ->
          civil.withYear(
              thisYear
                  - thisYear % 100
                  + number
                  + (number < 50 == thisYear % 100 < 50 ? 0 : number < 50 ? 100 : -100));
      case "MM" -> civil.withMonth(number);
      case "MON", "MONTH" ->
          civil.withMonth(
              1
                  + IntStream.range(0, 12)
                      .filter(i -> MomentFormatter.MONTHS.get(i).regionMatches(true, 0, text, 0, 3))
                      .findFirst()
                      .orElseThrow());
      case "DD" -> civil.withDayOfMonth(number);
      case "DDD" -> civil.withDayOfYear(number);
      case "HH", "HH12" ->
          civil.withHour(ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(number) % 12);
      case "HH24" -> civil.withHour(number);
      case "MI" -> civil.withMinute(number);
      case "SS" -> civil.withSecond(number);
      case "SSSSS" -> civil.with(ChronoField.SECOND_OF_DAY, number);
      case "AM", "PM", "A.M.", "P.M." ->
          civil.plusHours(Character.toUpperCase(text.charAt(0)) == 'P' ? 12 : 0);
      case "TZH", "TZM" -> civil;
      default -> civil.withNano(Integer.parseInt((text + "00000").substring(0, 6)) * 1000);
    };
  }
}
