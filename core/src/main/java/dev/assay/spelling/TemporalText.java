package dev.assay.spelling;

import dev.assay.spelling.TemporalSpelling.Layout;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A cell read as a date, a time, or both. Its layouts are GoogleSQL format strings, in which {@code
 * %1}, {@code %2} and {@code %3} stand for numbers whose meaning depends on the {@link DateOrder}.
 *
 * @param dateLayout empty for a time alone
 * @param mayStartWithYear whether its first number can be a year of two digits
 * @param likeVersion whether it is as likely a version or a part number, as 1.2.10 is
 * @param timeLayout all that follows the date, or the time alone; empty for a date alone
 */
public record TemporalText(
    String dateLayout,
    int first,
    int second,
    int third,
    boolean mayStartWithYear,
    boolean likeVersion,
    String timeLayout,
    LocalTime time,
    @Nullable ZoneOffset offset) {
  /** An abbreviation such as EST, or a place such as Asia/Tokyo. */
  static final String ZONE_NAME = "(?:[A-Z]{3,4}|[A-Z]\\w+(?:/[\\w+-]+)+)";

  private static final Pattern NAMED_ZONE = Pattern.compile(" " + ZONE_NAME);
  private static final List<String> MONTHS =
      List.of(
          "january",
          "february",
          "march",
          "april",
          "may",
          "june",
          "july",
          "august",
          "september",
          "october",
          "november",
          "december");

  /** Reads a trimmed cell; null when it has the shape of no date or time. */
  public static @Nullable TemporalText parse(String cell) {
    return cell.length() < 4 || cell.length() > 80 ? null : new Scanner(cell).cell();
  }

  public Layout layout() {
    return new Layout(dateLayout, timeLayout, likeVersion, hasOpenCentury());
  }

  /** Whether its year is one of two digits that programs put in different centuries. */
  boolean hasOpenCentury() {
    return (dateLayout.endsWith("%3") || dateLayout.endsWith("%y"))
        && (isOpen(first) || isOpen(third));
  }

  private static boolean isOpen(int year) {
    return year >= 50 && year <= 68;
  }

  /**
   * Whether its zone is a name other than UTC. Such names mean different offsets to different
   * people.
   */
  public boolean namesZone() {
    return timeLayout.endsWith("%Z");
  }

  /** The day, or null when the calendar has none with these numbers in this order. */
  public @Nullable LocalDate date(DateOrder order) {
    boolean open = dateLayout.startsWith("%1");
    boolean shortYear = dateLayout.endsWith("%3") || dateLayout.endsWith("%y");
    boolean yearFirst = !open || (order == DateOrder.YMD && shortYear);
    int year = yearFirst ? first : third;
    int month = yearFirst || order != DateOrder.MDY ? second : first;
    int day = yearFirst ? third : order == DateOrder.MDY ? second : first;
    if (shortYear) {
      year += year < 69 ? 2000 : 1900;
    }
    boolean real =
        year > 0
            && month >= 1
            && month <= 12
            && day >= 1
            && day <= Month.of(month).length(Year.isLeap(year));
    return real && (!open || order != DateOrder.YMD || mayStartWithYear)
        ? LocalDate.of(year, month, day)
        : null;
  }

  private static final class Scanner {
    private final String text;
    private int at;
    private int length;
    private String dateLayout = "";
    private int first;
    private int second;
    private int third;
    private boolean mayStartWithYear;
    private boolean likeVersion;
    private String timeLayout = "";
    private LocalTime time = LocalTime.MIDNIGHT;
    private @Nullable ZoneOffset offset;

    Scanner(String text) {
      this.text = text;
    }

    @Nullable TemporalText cell() {
      boolean timeAlone = text.charAt(1) == ':' || text.charAt(2) == ':';
      boolean read = timeAlone ? time("") : date() && (at == text.length() || timeAfterDate());
      return read && at == text.length()
          ? new TemporalText(
              dateLayout,
              first,
              second,
              third,
              mayStartWithYear,
              likeVersion,
              timeLayout,
              time,
              offset)
          : null;
    }

    private boolean date() {
      if (!Cells.isDigit(peek())) {
        return monthNameFirst();
      }
      first = number();
      int firstLength = length;
      if (firstLength == 8) {
        third = first % 100;
        second = first / 100 % 100;
        first /= 10_000;
        dateLayout = "%Y%m%d";
        return true;
      }
      char mark = peek();
      if ("-/. ".indexOf(mark) < 0) {
        return false;
      }
      at++;
      if (!Cells.isDigit(peek())) {
        return firstLength == 4
            ? monthNameAfterYear(mark)
            : firstLength <= 2 && monthNameSecond(mark);
      }
      second = number();
      int secondLength = length;
      if (mark == ' ' || secondLength > 2 || !take(String.valueOf(mark))) {
        return false;
      }
      third = number();
      if (firstLength == 4) {
        dateLayout = "%Y" + mark + "%m" + mark + "%d";
        return length == 1 || length == 2;
      }
      dateLayout = "%1" + mark + "%2" + mark + (length == 4 ? "%Y" : "%3");
      mayStartWithYear = firstLength == 2 && length == 2;
      likeVersion = length == 2 && mark != '/' && firstLength + secondLength < 4;
      return firstLength <= 2 && (length == 4 || length == 2);
    }

    private boolean monthNameFirst() {
      String name = monthName();
      String before = gap();
      third = number();
      boolean day = name != null && !before.isEmpty() && (length == 1 || length == 2);
      return day && yearAfter(name + before + "%d");
    }

    private boolean monthNameSecond(char mark) {
      third = first;
      String name = monthName();
      return name != null && yearAfter("%d" + mark + name);
    }

    private boolean monthNameAfterYear(char mark) {
      String name = monthName();
      if (name == null || !take(String.valueOf(mark))) {
        return false;
      }
      third = number();
      dateLayout = "%Y" + mark + name + mark + "%d";
      return length == 1 || length == 2;
    }

    private boolean yearAfter(String layout) {
      String gap = gap();
      first = number();
      dateLayout = layout + gap + (length == 4 ? "%Y" : "%y");
      return !gap.isEmpty() && (length == 4 || length == 2);
    }

    private String gap() {
      if (take(", ")) {
        return ", ";
      }
      return "-/. ".indexOf(peek()) < 0 ? "" : String.valueOf(text.charAt(at++));
    }

    private @Nullable String monthName() {
      int start = at;
      while (peek() < 0x80 && Character.isLetter(peek())) {
        at++;
      }
      if (at - start < 3 || peek() == '\0') {
        return null;
      }
      String word = text.substring(start, at).toLowerCase(Locale.ROOT);
      for (int month = 0; month < MONTHS.size(); month++) {
        String full = MONTHS.get(month);
        if (word.length() == 3 ? full.startsWith(word) : full.equals(word)) {
          second = month + 1;
          return word.length() == 3 ? "%b" : "%B";
        }
      }
      return null;
    }

    private boolean timeAfterDate() {
      String gap = take("T") ? "T" : take(", ") ? ", " : take(" ") ? " " : "";
      return !gap.isEmpty() && time(gap) && zone();
    }

    private boolean time(String gap) {
      int hour = number();
      if (length < 1 || length > 2 || !take(":")) {
        return false;
      }
      int minute = sixtieths();
      boolean withSeconds = take(":");
      int seconds = withSeconds ? sixtieths() : 0;
      int nanos = withSeconds && take(".") ? nanos() : 0;
      String rest = ":%M" + (withSeconds ? ":%E*S" : "");
      timeLayout = gap + "%H" + rest;
      for (String space : new String[] {" ", ""}) {
        boolean morning = takeWord(space + "AM");
        if (morning || takeWord(space + "PM")) {
          hour = hour >= 1 && hour <= 12 ? hour % 12 + (morning ? 0 : 12) : 24;
          timeLayout = gap + "%I" + rest + space + "%p";
          break;
        }
      }
      if (hour > 23 || minute < 0 || seconds < 0 || nanos < 0) {
        return false;
      }
      time = LocalTime.of(hour, minute, seconds, nanos);
      return true;
    }

    private int sixtieths() {
      int value = number();
      return length == 2 && value < 60 ? value : -1;
    }

    /** Microseconds are the finest that the types hold, so further digits must be zeros. */
    private int nanos() {
      int value = number();
      for (int i = length; i < 9; i++) {
        value *= 10;
      }
      return length >= 1 && length <= 9 && value % 1000 == 0 ? value : -1;
    }

    private boolean zone() {
      if (at == text.length()) {
        return true;
      }
      if (take("Z")) {
        return zoned("Z", 0);
      }
      if (NAMED_ZONE.matcher(text).region(at, text.length()).matches()) {
        if (text.length() - at == 4 && take(" UTC")) {
          return zoned(" UTC", 0);
        }
        timeLayout += " %Z";
        at = text.length();
        return true;
      }
      String space = take(" ") ? " " : "";
      int sign = take("+") ? 1 : take("-") ? -1 : 0;
      int hours = number();
      int minutes = 0;
      if (length == 4) {
        minutes = hours % 100;
        hours /= 100;
      } else if (length != 2) {
        return false;
      } else if (take(":")) {
        minutes = sixtieths();
      }
      boolean sound = sign != 0 && hours <= 14 && minutes >= 0 && minutes < 60;
      return sound && zoned(space + "%Ez", sign * (hours * 3600 + minutes * 60));
    }

    private boolean zoned(String layout, int seconds) {
      timeLayout += layout;
      offset = ZoneOffset.ofTotalSeconds(seconds);
      return true;
    }

    private int number() {
      int value = 0;
      for (length = 0; Cells.isDigit(peek()); length++) {
        value = value * 10 + text.charAt(at++) - '0';
      }
      return value;
    }

    private boolean take(String expected) {
      boolean found = text.startsWith(expected, at);
      at += found ? expected.length() : 0;
      return found;
    }

    /** A whole word in any case, so that the start of America/Lima is no morning. */
    private boolean takeWord(String expected) {
      int end = at + expected.length();
      boolean found =
          text.regionMatches(true, at, expected, 0, expected.length())
              && (end == text.length() || !Character.isLetter(text.charAt(end)));
      at += found ? expected.length() : 0;
      return found;
    }

    private char peek() {
      return at < text.length() ? text.charAt(at) : '\0';
    }
  }
}
