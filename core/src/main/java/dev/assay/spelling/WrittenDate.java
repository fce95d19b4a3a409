package dev.assay.spelling;

import dev.assay.sql.Sql;
import dev.assay.sql.tree.Expr;
import java.time.LocalDate;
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
  private static final Pattern DATE_FORMAT = Pattern.compile(".*%[dYy]");

  private static final Pattern MONTH = Pattern.compile("[12]\\d{3}-(0[1-9]|1[0-2])");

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

  /** Whether a text is a month of a year, such as 2026-01, which no type holds. */
  public static boolean isMonth(String text) {
    return MONTH.matcher(text).matches();
  }

  /** The first day of such a month; NULL for any other cell. */
  public static Expr startOfMonth(Expr cell) {
    return Sql.expr("SAFE_CAST(CONCAT({0}, '-01') AS DATE)", cell);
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

  /** Whether a text is a real date in one of the formats that {@link #readings} gives. */
  public static boolean isIn(String format, String text) {
    return readings(text).stream()
        .anyMatch(
            date -> date.format.equals(format) || date.format.replace("%S", "%E*S").equals(format));
  }

  /** The same in SQL. Never NULL. */
  public static Expr isIn(String format, Expr cell) {
    Matcher date = DATE_FORMAT.matcher(format);
    String day = date.lookingAt() ? date.group() : format;
    String time = format.substring(day.length());
    String rest =
        TemporalSpelling.pattern(time.endsWith(" %Ez") ? time : time.replace("%Ez", "(?:Z|%Ez)"));
    return Sql.expr(
        "SAFE.PARSE_DATE({0}, REGEXP_EXTRACT({1}, {2})) IS NOT NULL",
        day, cell, "^(" + TemporalSpelling.pattern(day) + ")" + rest + "$");
  }

  /** The readings of a text: two where day and month could be either way round. */
  public static List<WrittenDate> readings(String text) {
    TemporalText written = TemporalText.parse(text);
    List<WrittenDate> readings = new ArrayList<>(2);
    // A time alone is no date, and a bare 20240105 is first of all a number.
    if (written == null
        || written.dateLayout().isEmpty()
        || text.chars().allMatch(Character::isDigit)) {
      return readings;
    }
    for (DateOrder order :
        written.layout().needsOrder()
            ? List.of(DateOrder.DMY, DateOrder.MDY)
            : List.of(DateOrder.YMD)) {
      LocalDate date = written.date(order);
      if (date != null) {
        readings.add(
            new WrittenDate(written.layout().dateFormat(order) + timeFormat(written, text), date));
      }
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

  /** The shortest format that people would write for the time. */
  private static String timeFormat(TemporalText written, String text) {
    String format = written.timeLayout().replace(" UTC", " %Z");
    if (format.endsWith("Z") && !format.endsWith("%Z")) {
      format = format.replace("Z", "%Ez");
    }
    return text.indexOf('.', text.indexOf(':')) < 0 ? format.replace("%E*S", "%S") : format;
  }
}
