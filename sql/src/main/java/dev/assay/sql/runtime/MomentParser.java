package dev.assay.sql.runtime;

import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.type.Type.Kind;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a date or time by a format string. Parts that it does not name are those of 1970-01-01. */
final class MomentParser {
  private static final Pattern OFFSET = Pattern.compile("[Zz]|([-+])(\\d\\d?)(?::?(\\d\\d))?");
  private final String text;
  private final Kind kind;
  private ZoneId zone;
  private int at;
  private int year = 1970;
  private int month = 1;
  private int day = 1;
  private int dayOfYear;
  private int hour;
  private int minute;
  private int second;
  private int nanos;
  private boolean twelveHours;
  private boolean afternoon;
  private @Nullable Instant epoch;
  private String wholeFormat = "";

  MomentParser(String text, Kind kind, ZoneId zone) {
    this.text = text;
    this.kind = kind;
    this.zone = zone;
  }

  Object parse(String format) {
    wholeFormat = format;
    skipSpace();
    read(format);
    skipSpace();
    if (at < text.length()) {
      throw mismatch();
    }
    try {
      LocalDate date =
          dayOfYear > 0 ? LocalDate.ofYearDay(year, dayOfYear) : LocalDate.of(year, month, day);
      LocalDateTime civil =
          date.atTime(twelveHours ? hour % 12 + (afternoon ? 12 : 0) : hour, minute)
              .plusSeconds(second)
              .withNano(second == 60 ? 0 : nanos);
      return Moments.cast(
          epoch != null ? Moments.civil(epoch, ZoneOffset.UTC) : Moments.instant(civil, zone),
          kind);
    } catch (DateTimeException e) {
      throw mismatch();
    }
  }

  private void read(String format) {
    for (int i = 0; i < format.length(); i++) {
      char c = format.charAt(i);
      if (Character.isWhitespace(c)) {
        skipSpace();
      } else if (c != '%') {
        expect(c);
      } else {
        String element = MomentFormatter.elementAt(format, i);
        if (element.isEmpty() || !MomentFormatter.applies(element, kind)) {
          throw new ValueException(
              "The format element %" + element + " cannot be read into a " + kind + ".");
        }
        i += element.length();
        element(element, format.startsWith("%", i + 1));
      }
    }
  }

  private void element(String element, boolean elementFollows) {
    switch (element) {
      case "Y" -> year = number(elementFollows ? 4 : 5, 0, 10_000);
      case "E4Y" -> {
        int start = at;
        year = number(4, 0, 9999);
        if (at - start != 4) {
          throw mismatch();
        }
      }
      case "y" -> {
        year = number(2, 0, 99);
        year += year < 69 ? 2000 : 1900;
      }
      case "m" -> month = number(2, 1, 12);
      case "Q" -> {
        month = number(1, 1, 4) * 3 - 2;
        day = 1;
      }
      case "b", "B" -> month = name(MomentFormatter.MONTHS) + 1;
      case "a", "A" -> name(MomentFormatter.DAYS);
      case "d", "e" -> {
        if (element.equals("e")) {
          skipSpace();
        }
        day = number(2, 1, 31);
      }
      case "j" -> dayOfYear = number(3, 1, 366);
      case "H", "k" -> {
        if (element.equals("k")) {
          skipSpace();
        }
        hour = number(2, 0, 23);
        twelveHours = false;
      }
      case "I", "l" -> {
        skipSpace();
        hour = number(2, 1, 12);
        twelveHours = true;
      }
      case "M" -> minute = number(2, 0, 59);
      case "S" -> second = number(2, 0, 60);
      case "p" -> afternoon = name(List.of("AM", "PM")) == 1;
      case "z", "Ez" -> offset();
      case "Z" -> {
        int start = at;
        while (at < text.length() && !Character.isWhitespace(text.charAt(at))) {
          at++;
        }
        zone = Moments.zone(text.substring(start, at));
      }
      case "s" -> {
        boolean negative = text.startsWith("-", at);
        at += negative ? 1 : 0;
        epoch = Instant.ofEpochSecond((negative ? -1 : 1) * digits(18));
      }
      case "n", "t" -> skipSpace();
      case "%" -> expect('%');
      default -> other(element);
    }
  }

  private void other(String element) {
    if (MomentFormatter.SHORTHANDS.containsKey(element)) {
      read(MomentFormatter.SHORTHANDS.get(element));
      return;
    }
    if (!element.matches("E(\\*|\\d)S")) {
      throw new UnsupportedOperationException(
          "Reading the format element %" + element + " is not supported.");
    }
    second = number(2, 0, 60);
    int most = element.equals("E*S") ? Integer.MAX_VALUE : element.charAt(1) - '0';
    if (most == 0 || !text.startsWith(".", at)) {
      return;
    }
    int start = ++at;
    while (at - start < most && isDigit()) {
      at++;
    }
    if (at == start) {
      throw mismatch();
    }
    nanos = Integer.parseInt((text.substring(start, at) + "00000").substring(0, 6)) * 1000;
  }

  private void offset() {
    Matcher offset = OFFSET.matcher(text).region(at, text.length());
    if (!offset.lookingAt()) {
      throw mismatch();
    }
    at = offset.end();
    zone =
        offset.group(1) == null
            ? ZoneOffset.UTC
            : Moments.zone(
                offset.group(1)
                    + offset.group(2)
                    + ":"
                    + requireNonNullElse(offset.group(3), "00"));
  }

  private int name(List<String> names) {
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      for (int length : new int[] {name.length(), Math.min(3, name.length())}) {
        if (text.regionMatches(true, at, name, 0, length)) {
          at += length;
          return i;
        }
      }
    }
    throw mismatch();
  }

  private int number(int mostDigits, int least, int greatest) {
    long value = digits(mostDigits);
    if (value < least || value > greatest) {
      throw mismatch();
    }
    return (int) value;
  }

  private long digits(int most) {
    int start = at;
    long value = 0;
    while (at - start < most && isDigit()) {
      value = value * 10 + text.charAt(at++) - '0';
    }
    if (at == start) {
      throw mismatch();
    }
    return value;
  }

  private boolean isDigit() {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }

  private void expect(char c) {
    if (at >= text.length() || text.charAt(at++) != c) {
      throw mismatch();
    }
  }

  private void skipSpace() {
    while (at < text.length()
        && text.charAt(at) <= ' '
        && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
  }

  private ValueException mismatch() {
    return new ValueException(
        "'" + text + "' is not a " + kind + " in the format '" + wholeFormat + "'.");
  }
}
