package dev.assay.spelling;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One reading of a text as a date, perhaps with a time and a zone.
 *
 * @param format the GoogleSQL format that parses it, such as {@code %d/%m/%Y %H:%M}
 */
public record WrittenDate(String format, LocalDate date) {
  private static final Pattern WRITTEN =
      Pattern.compile(
          "(\\d{1,4}|[A-Za-z]{3,9})([-/. ])(\\d{1,2}|[A-Za-z]{3,9})(, |[-/. ])(\\d{1,4})"
              + "(?:([ T]|, )\\d{1,2}:\\d\\d(:\\d\\d(\\.\\d+)?)?( ?[AaPp][Mm]\\b)?"
              + "(?:( ?)(Z|[-+]\\d\\d(?::?\\d\\d)?|[A-Z]{3,4}|[A-Z]\\w+(?:/[\\w+-]+)+))?)?");

  public boolean hasTime() {
    return format.contains("%M");
  }

  public boolean hasZone() {
    return format.endsWith("%Z") || format.endsWith("%Ez");
  }

  /** Whether day and month are both numbers before the year, and so may be the other way round. */
  public boolean dependsOnOrder() {
    return !format.startsWith("%Y") && format.contains("%m");
  }

  /** The expression that reads a cell in a format, and gives NULL for any other. */
  public static Expr parse(String format, Expr cell) {
    if (format.endsWith("%Z") || format.endsWith("%Ez")) {
      return Sql.expr("SAFE.PARSE_TIMESTAMP({0}, {1})", format, cell);
    }
    return format.contains("%M")
        ? Sql.expr("SAFE.PARSE_DATETIME({0}, {1})", format, cell)
        : Sql.expr("SAFE.PARSE_DATE({0}, {1})", format, cell);
  }

  /** The readings of a text: two where day and month could be either way round. */
  public static List<WrittenDate> readings(String text) {
    Matcher parts = WRITTEN.matcher(text);
    List<WrittenDate> readings = new ArrayList<>(2);
    if (!parts.matches()) {
      return readings;
    }
    boolean yearFirst = parts.group(1).length() == 4 && Character.isDigit(text.charAt(0));
    for (String order : yearFirst ? List.of("ymd") : List.of("dmy", "mdy")) {
      read(parts, order).ifPresent(readings::add);
    }
    return readings;
  }

  /** Reads a column's values, each in the format that most of the column supports. */
  public static Map<String, WrittenDate> readAll(
      Collection<String> values, ToLongFunction<String> counts) {
    Map<String, List<WrittenDate>> readings = new LinkedHashMap<>();
    Map<String, Long> support = new HashMap<>();
    for (String value : values) {
      List<WrittenDate> possible = readings(value);
      readings.put(value, possible);
      possible.forEach(date -> support.merge(date.format, counts.applyAsLong(value), Long::sum));
    }
    Map<String, WrittenDate> chosen = new LinkedHashMap<>();
    readings.forEach(
        (value, possible) ->
            possible.stream()
                .max(Comparator.comparing(date -> support.getOrDefault(date.format, 0L)))
                .ifPresent(date -> chosen.put(value, date)));
    return chosen;
  }

  /** This date in another format, unless either has a time. */
  public Optional<String> rewritten(String other) {
    if (hasTime() || other.contains("%M")) {
      return Optional.empty();
    }
    String pattern =
        other
            .replace("%Y", "uuuu")
            .replace("%y", "uu")
            .replace("%m", "MM")
            .replace("%d", "dd")
            .replace("%b", "MMM")
            .replace("%B", "MMMM");
    return Optional.of(DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(date));
  }

  private static Optional<WrittenDate> read(Matcher parts, String order) {
    String year = parts.group(order.indexOf('y') * 2 + 1);
    String month = parts.group(order.indexOf('m') * 2 + 1);
    String day = parts.group(order.indexOf('d') * 2 + 1);
    boolean named = Character.isLetter(month.charAt(0));
    if (Character.isLetter(day.charAt(0))
        || day.length() > 2
        || year.length() % 2 != 0
        || (!named && (!parts.group(2).equals(parts.group(4)) || parts.group(2).equals(" ")))) {
      return Optional.empty();
    }
    int yearNumber = Integer.parseInt(year);
    yearNumber += year.length() == 4 ? 0 : yearNumber < 69 ? 2000 : 1900;
    int monthNumber = named ? monthNamed(month) : Integer.parseInt(month);
    int dayNumber = Integer.parseInt(day);
    if (monthNumber < 1
        || monthNumber > 12
        || !YearMonth.of(yearNumber, monthNumber).isValidDay(dayNumber)) {
      return Optional.empty();
    }
    StringBuilder format = new StringBuilder();
    for (int i = 0; i < 3; i++) {
      char field = order.charAt(i);
      String monthSign = !named ? "%m" : month.length() == 3 ? "%b" : "%B";
      format.append(
          field == 'd' ? "%d" : field == 'm' ? monthSign : year.length() == 4 ? "%Y" : "%y");
      format.append(i < 2 ? parts.group(i * 2 + 2) : timeFormat(parts));
    }
    return Optional.of(
        new WrittenDate(format.toString(), LocalDate.of(yearNumber, monthNumber, dayNumber)));
  }

  private static String timeFormat(Matcher parts) {
    if (parts.group(6) == null) {
      return "";
    }
    String half = parts.group(9);
    String zone = parts.group(11);
    return parts.group(6)
        + (half == null ? "%H:%M" : "%I:%M")
        + (parts.group(7) == null ? "" : parts.group(8) == null ? ":%S" : ":%E*S")
        + (half == null ? "" : half.startsWith(" ") ? " %p" : "%p")
        + (zone == null ? "" : parts.group(10) + (zone.matches("Z|[-+].*") ? "%Ez" : "%Z"));
  }

  private static int monthNamed(String name) {
    for (Month month : Month.values()) {
      if (month.name().equalsIgnoreCase(name)
          || month.name().substring(0, 3).equalsIgnoreCase(name)) {
        return month.getValue();
      }
    }
    return 0;
  }
}
