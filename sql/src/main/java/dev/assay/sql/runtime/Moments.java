package dev.assay.sql.runtime;

import static java.util.Objects.requireNonNullElse;

import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and times: their range, their zones and their standard text. */
public final class Moments {
  private static final String CLOCK = "(\\d\\d?):(\\d\\d?):(\\d\\d?)(?:\\.(\\d{1,6}))?";
  private static final Pattern TIME = Pattern.compile(CLOCK);
  private static final Pattern MOMENT =
      Pattern.compile(
          "(\\d{4,5})-(\\d\\d?)-(\\d\\d?)(?:[ Tt]" + CLOCK + ")?([Zz]|[-+][\\d:]+| .+)?");
  private static final Pattern OFFSET =
      Pattern.compile("(?:UTC)?([-+])(\\d\\d?)(?::(\\d\\d?)|(\\d\\d))?");
  private static final Map<String, String> FIXED_ZONES =
      Map.of("EST", "-05:00", "MST", "-07:00", "HST", "-10:00");
  private static final Map<String, ZoneId> ZONES = new ConcurrentHashMap<>();
  private static final long DAY = 86_400_000_000L;

  private Moments() {}

  /** Microseconds since 1970, reading a civil time as UTC; since midnight for a TIME. */
  public static long micros(Object moment) {
    LocalDateTime civil = civil(moment, ZoneOffset.UTC);
    return civil.toLocalDate().toEpochDay() * DAY + civil.toLocalTime().toNanoOfDay() / 1000;
  }

  public static Object ofMicros(long micros, Kind kind) {
    LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(micros, DAY));
    LocalDateTime civil = date.atTime(LocalTime.ofNanoOfDay(Math.floorMod(micros, DAY) * 1000));
    return kind == Kind.DATE
        ? date
        : kind == Kind.TIME
            ? civil.toLocalTime()
            : kind == Kind.DATETIME ? civil : civil.toInstant(ZoneOffset.UTC);
  }

  static LocalDateTime civil(Object moment, ZoneId zone) {
    if (moment instanceof Instant instant) {
      return LocalDateTime.ofInstant(instant, zone);
    }
    return moment instanceof LocalDate date
        ? date.atStartOfDay()
        : moment instanceof LocalTime time ? time.atDate(LocalDate.EPOCH) : (LocalDateTime) moment;
  }

  static LocalDateTime checked(LocalDateTime civil) {
    return checked(civil.toLocalDate()).atTime(civil.toLocalTime());
  }

  static Instant instant(LocalDateTime civil, ZoneId zone) {
    Instant instant = civil.atZone(zone).toInstant();
    checked(LocalDate.ofInstant(instant, ZoneOffset.UTC));
    return instant;
  }

  static LocalDate checked(LocalDate date) {
    if (date.getYear() < 1 || date.getYear() > 9999) {
      throw new ValueException("The date is outside the years 1 to 9999.");
    }
    return date;
  }

  public static ZoneId zone(String name) {
    return ZONES.computeIfAbsent(name, Moments::lookUp);
  }

  private static ZoneId lookUp(String name) {
    Matcher offset = OFFSET.matcher(FIXED_ZONES.getOrDefault(name, name));
    if (offset.matches()) {
      int hours = number(offset, 2);
      int minutes = number(offset, 3) + number(offset, 4);
      if (minutes < 60 && hours * 60 + minutes <= 14 * 60) {
        return ZoneOffset.ofTotalSeconds(
            (offset.group(1).equals("-") ? -60 : 60) * (hours * 60 + minutes));
      }
    } else if (name.equals("UTC")) {
      return ZoneOffset.UTC;
    } else if (ZoneId.getAvailableZoneIds().contains(name)) {
      return ZoneId.of(name);
    }
    throw new ValueException(
        "There is no time zone "
            + name
            + ". Use a name such as Europe/Berlin, or an offset such as +02:00.");
  }

  static Object cast(Object value, Kind target) {
    if (value instanceof String text) {
      return target == Kind.TIMESTAMP ? parseTimestamp(text, null) : parseCivil(text, target);
    }
    return ofMicros(micros(value), target);
  }

  static Instant parseTimestamp(String text, @Nullable ZoneId given) {
    Matcher parts = MOMENT.matcher(text);
    if (!parts.matches()) {
      throw Conversions.invalid(text, Kind.TIMESTAMP);
    }
    String written = parts.group(8);
    if (written != null && given != null) {
      throw new ValueException("'" + text + "' has a time zone already.");
    }
    if (written != null && parts.group(4) == null && !written.startsWith(" ")) {
      throw Conversions.invalid(text, Kind.TIMESTAMP);
    }
    ZoneId zone =
        written == null || written.equalsIgnoreCase("Z")
            ? requireNonNullElse(given, ZoneOffset.UTC)
            : zone(written.startsWith(" ") ? written.substring(1) : written);
    try {
      return instant(withClock(date(parts), parts, 4), zone);
    } catch (DateTimeException e) {
      throw Conversions.invalid(text, Kind.TIMESTAMP);
    }
  }

  private static Object parseCivil(String text, Kind target) {
    Matcher parts = (target == Kind.TIME ? TIME : MOMENT).matcher(text);
    if (!parts.matches()
        || (target != Kind.TIME
            && (parts.group(8) != null || (target == Kind.DATE && parts.group(4) != null)))) {
      throw Conversions.invalid(text, target);
    }
    if (target == Kind.TIME) {
      return withClock(LocalDate.EPOCH, parts, 1).toLocalTime();
    }
    LocalDateTime civil = withClock(date(parts), parts, 4);
    LocalDate date = checked(civil.toLocalDate());
    return target == Kind.DATE ? date : civil;
  }

  private static LocalDate date(Matcher parts) {
    return LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3));
  }

  private static LocalDateTime withClock(LocalDate date, Matcher parts, int first) {
    LocalDateTime minute = date.atTime(number(parts, first), number(parts, first + 1));
    int second = number(parts, first + 2);
    String fraction = requireNonNullElse(parts.group(first + 3), "") + "000000000";
    return second == 60
        ? minute.plusMinutes(1)
        : minute.withSecond(second).withNano(Integer.parseInt(fraction.substring(0, 9)));
  }

  private static int number(Matcher parts, int group) {
    return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
  }

  static String timestampText(Instant instant, ZoneId zone) {
    ZoneOffset offset = wholeMinutes(instant, zone);
    String id = offset.getTotalSeconds() == 0 ? "+00" : offset.getId().replace(":00", "");
    return Values.text(LocalDateTime.ofInstant(instant, offset)).replace('T', ' ').replace("+", "")
        + id;
  }

  /** Old local mean times are written without their odd seconds. */
  static ZoneOffset wholeMinutes(Instant instant, ZoneId zone) {
    return ZoneOffset.ofTotalSeconds(
        zone.getRules().getOffset(instant).getTotalSeconds() / 60 * 60);
  }

  static Object truncate(Object moment, String part, ZoneId zone) {
    LocalDateTime civil = civil(moment, zone);
    ChronoUnit unit =
        switch (part) {
          case "MICROSECOND" -> ChronoUnit.MICROS;
          case "MILLISECOND" -> ChronoUnit.MILLIS;
          case "SECOND" -> ChronoUnit.SECONDS;
          case "MINUTE" -> ChronoUnit.MINUTES;
          case "HOUR" -> ChronoUnit.HOURS;
          default -> null;
        };
    if (unit != null && moment instanceof Instant instant) {
      return instant.minus(Duration.between(civil.truncatedTo(unit), civil));
    }
    LocalDateTime start =
        unit != null
            ? civil.truncatedTo(unit)
            : firstDay(
                    part.equals("ISOYEAR") ? checked(civil.toLocalDate()) : civil.toLocalDate(),
                    part)
                .atStartOfDay();
    return moment instanceof Instant ? instant(start, zone) : checked(start);
  }

  static LocalDate lastDay(LocalDate date, String part) {
    LocalDate first = firstDay(date, part);
    int daysIntoNext =
        part.contains("YEAR") ? 380 : part.equals("QUARTER") ? 100 : part.equals("MONTH") ? 40 : 7;
    return checked(firstDay(first.plusDays(daysIntoNext), part).minusDays(1));
  }

  /** The day on which a week part starts. */
  public static DayOfWeek weekStart(String part) {
    return part.equals("WEEK")
        ? DayOfWeek.SUNDAY
        : part.equals("ISOWEEK")
            ? DayOfWeek.MONDAY
            : DayOfWeek.valueOf(part.substring(5, part.length() - 1));
  }

  private static LocalDate firstDay(LocalDate date, String part) {
    return switch (part) {
      case "DAY" -> date;
      case "MONTH" -> date.withDayOfMonth(1);
      case "QUARTER" -> date.with(IsoFields.DAY_OF_QUARTER, 1);
      case "YEAR" -> date.withDayOfYear(1);
      case "ISOYEAR" -> date.with(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 1).with(DayOfWeek.MONDAY);
      default -> date.with(TemporalAdjusters.previousOrSame(weekStart(part)));
    };
  }
}
