package dev.assay.spelling;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A cell read as a date, a time, or both. Its layouts are GoogleSQL format strings, in which {@code
 * %1}, {@code %2} and {@code %3} stand for numbers whose meaning depends on the {@link DateOrder}.
 *
 * @param dateLayout empty for a time alone
 * @param timeLayout all that follows the date, or the time alone; empty for a date alone
 */
public record TemporalText(
    String dateLayout,
    int first,
    int second,
    int third,
    String timeLayout,
    LocalTime time,
    @Nullable ZoneOffset offset) {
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
    return cell.length() < 4 || cell.length() > 50 ? null : new Scanner(cell).cell();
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
    try {
      return year == 0 || (open && order == DateOrder.YMD && !shortYear)
          ? null
          : LocalDate.of(year, month, day);
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static final class Scanner {
    private final String text;
    private int at;
    private int length;
    private String dateLayout = "";
    private int first;
    private int second;
    private int third;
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
          ? new TemporalText(dateLayout, first, second, third, timeLayout, time, offset)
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
        return firstLength <= 2 && mark != '.' && monthNameSecond(mark);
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
      // 1.2.10 is a version, and 1-2-10 a score or a part number.
      boolean shortYear = length == 2 && (mark == '/' || firstLength + secondLength == 4);
      return firstLength <= 2 && (length == 4 || shortYear);
    }

    private boolean monthNameFirst() {
      String name = monthName();
      if (name == null || !take(" ")) {
        return false;
      }
      third = number();
      boolean day = length == 1 || length == 2;
      String gap = take(", ") ? ", " : take(" ") ? " " : "";
      first = number();
      dateLayout = name + " %d" + gap + "%Y";
      return day && length == 4;
    }

    private boolean monthNameSecond(char mark) {
      third = first;
      String name = monthName();
      if (name == null || !take(String.valueOf(mark))) {
        return false;
      }
      first = number();
      dateLayout = "%d" + mark + name + mark + (length == 4 ? "%Y" : "%y");
      return length == 4 || length == 2;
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
        boolean morning = takeIgnoringCase(space + "AM");
        if (morning || takeIgnoringCase(space + "PM")) {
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
      if (take(" UTC")) {
        return zoned(" UTC", 0);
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

    private boolean takeIgnoringCase(String expected) {
      boolean found = text.regionMatches(true, at, expected, 0, expected.length());
      at += found ? expected.length() : 0;
      return found;
    }

    private char peek() {
      return at < text.length() ? text.charAt(at) : '\0';
    }
  }
}
