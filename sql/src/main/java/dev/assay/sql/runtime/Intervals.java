package dev.assay.sql.runtime;

import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import dev.assay.sql.type.Values.Interval;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** INTERVAL values. Months, days and microseconds never carry into each other unasked. */
public final class Intervals {
  private static final long SECOND = 1_000_000;
  private static final long HOUR = 3600 * SECOND;
  private static final long DAY = 24 * HOUR;
  private static final long MOST_MONTHS = 120_000;
  private static final long MOST_DAYS = 3_660_000;
  private static final long MOST_MICROS = MOST_DAYS * DAY;
  private static final List<String> PARTS =
      List.of("YEAR", "MONTH", "DAY", "HOUR", "MINUTE", "SECOND");
  private static final String SEPARATORS = "-  ::";
  private static final Pattern ISO =
      Pattern.compile(
          "P(?=.)(?:(-?\\d+)Y)?(?:(-?\\d+)M)?(?:(-?\\d+)W)?(?:(-?\\d+)D)?(?:T(?:(-?\\d+)H)?(?:(-?\\d+)M)?(?:(-?\\d+(?:[.,]\\d{1,6})?)S)?)?");

  private Intervals() {}

  public static Interval of(long months, long days, long micros) {
    if (months < -MOST_MONTHS
        || months > MOST_MONTHS
        || days < -MOST_DAYS
        || days > MOST_DAYS
        || micros < -MOST_MICROS
        || micros > MOST_MICROS) {
      throw new ValueException("An INTERVAL holds at most 10,000 years in each of its parts.");
    }
    return new Interval(months, days, micros);
  }

  /** {@code INTERVAL 3 DAY}. */
  public static Interval of(long amount, String part) {
    Interval one =
        switch (part) {
          case "YEAR" -> new Interval(12, 0, 0);
          case "QUARTER" -> new Interval(3, 0, 0);
          case "MONTH" -> new Interval(1, 0, 0);
          case "WEEK" -> new Interval(0, 7, 0);
          case "DAY" -> new Interval(0, 1, 0);
          case "HOUR" -> new Interval(0, 0, HOUR);
          case "MINUTE" -> new Interval(0, 0, 60 * SECOND);
          case "SECOND" -> new Interval(0, 0, SECOND);
          case "MILLISECOND" -> new Interval(0, 0, 1000);
          case "MICROSECOND" -> new Interval(0, 0, 1);
          default -> throw new ValueException(part + " is not a part of an INTERVAL.");
        };
    return times(one, amount);
  }

  /** {@code INTERVAL '1-2 3' YEAR TO DAY}. */
  public static Interval parse(String text, String first, String last) {
    int from = PARTS.indexOf(first.toUpperCase(Locale.ROOT));
    int to = PARTS.indexOf(last.toUpperCase(Locale.ROOT));
    return (from < 0 || to < from ? Optional.<Interval>empty() : read(text, from, to))
        .orElseThrow(
            () ->
                new ValueException(
                    "'"
                        + text
                        + "' is not an INTERVAL of "
                        + first
                        + (from == to ? "" : " TO " + last)
                        + "."));
  }

  /** A CAST, which takes ISO 8601 and each range of parts whose form no other has. */
  static Interval parse(String text) {
    Matcher iso = ISO.matcher(text);
    if (iso.matches()) {
      long[] parts =
          IntStream.rangeClosed(1, 6)
              .mapToLong(i -> iso.group(i) == null ? 0 : Long.parseLong(iso.group(i)))
              .toArray();
      long seconds = iso.group(7) == null ? 0 : micros(iso.group(7).replace(',', '.'));
      return plus(
          make(parts[0], parts[1], parts[3], parts[4], parts[5], 0),
          plus(of(parts[2], "WEEK"), of(0, 0, seconds)));
    }
    int[][] ranges = {
      {0, 5}, {0, 4}, {0, 3}, {0, 2}, {0, 1}, {1, 3}, {1, 4}, {1, 5}, {2, 4}, {2, 5}, {3, 5}
    };
    return Stream.of(ranges)
        .flatMap(range -> read(text, range[0], range[1]).stream())
        .findFirst()
        .orElseThrow(() -> Conversions.invalid(text, Kind.INTERVAL));
  }

  /** A sign stands before the years, the days and the hours, and holds up to the next space. */
  private static Optional<Interval> read(String text, int from, int to) {
    StringBuilder form = new StringBuilder();
    for (int part = from; part <= to; part++) {
      boolean signed = part == from || SEPARATORS.charAt(part - 1) == ' ';
      form.append(part == from ? "" : SEPARATORS.charAt(part - 1))
          .append(signed ? "([-+]?)" : "()")
          .append(part == 5 ? "(\\d{0,12}\\.\\d{1,6}|\\d{1,12})" : "(\\d{1,12})");
    }
    Matcher parts = Pattern.compile(form.toString()).matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    Interval sum = new Interval(0, 0, 0);
    long sign = 1;
    for (int part = from, group = 1; part <= to; part++, group += 2) {
      if (part == from || SEPARATORS.charAt(part - 1) == ' ') {
        sign = parts.group(group).equals("-") ? -1 : 1;
      }
      String digits = parts.group(group + 1);
      sum =
          plus(
              sum,
              part == 5
                  ? of(0, 0, sign * micros(digits))
                  : of(sign * Long.parseLong(digits), PARTS.get(part)));
    }
    return Optional.of(sum);
  }

  private static long micros(String seconds) {
    return new BigDecimal(seconds).movePointRight(6).longValueExact();
  }

  static Interval make(long years, long months, long days, long hours, long minutes, long seconds) {
    long all =
        Math.addExact(
            Math.multiplyExact(Math.addExact(Math.multiplyExact(hours, 60), minutes), 60), seconds);
    return of(
        Math.addExact(Math.multiplyExact(years, 12), months),
        days,
        Math.multiplyExact(all, SECOND));
  }

  static Interval plus(Interval a, Interval b) {
    return of(a.months() + b.months(), a.days() + b.days(), a.micros() + b.micros());
  }

  static Interval times(Interval a, long factor) {
    try {
      return of(
          Math.multiplyExact(a.months(), factor),
          Math.multiplyExact(a.days(), factor),
          Math.multiplyExact(a.micros(), factor));
    } catch (ArithmeticException e) {
      return of(Long.MAX_VALUE, 0, 0);
    }
  }

  /** What is left of the months goes to the days, and of those to the time. */
  static Interval divided(Interval a, long divisor) {
    if (divisor == 0) {
      throw new ValueException("Division by zero.");
    }
    long days = a.days() + a.months() % divisor * 30;
    return of(a.months() / divisor, days / divisor, (a.micros() + days % divisor * DAY) / divisor);
  }

  /**
   * The JUSTIFY functions: each part that takes part in a carry ends with the sign of their sum.
   */
  static Interval justified(Interval a, boolean hours, boolean days) {
    if (hours && days) {
      long total = (a.months() * 30 + a.days()) * DAY + a.micros();
      return of(total / (30 * DAY), total / DAY % 30, total % DAY);
    }
    if (hours) {
      long micros = a.days() * DAY + a.micros();
      return of(a.months(), micros / DAY, micros % DAY);
    }
    long all = a.months() * 30 + a.days();
    return of(all / 30, all % 30, a.micros());
  }

  static Object added(Object moment, Interval a) {
    if (moment instanceof Interval other) {
      return plus(other, a);
    }
    if (moment instanceof Instant instant) {
      if (a.months() != 0) {
        throw new ValueException(
            "TIMESTAMP values cannot move by months or years. Convert to DATETIME first.");
      }
      return Moments.cast(
          Moments.checked(
              LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
                  .plusDays(a.days())
                  .plus(a.micros(), ChronoUnit.MICROS)),
          Kind.TIMESTAMP);
    }
    return Moments.checked(
        ((LocalDateTime) moment)
            .plusMonths(a.months())
            .plusDays(a.days())
            .plus(a.micros(), ChronoUnit.MICROS));
  }

  /** The last of the moments, so far apart from an origin, that is not after this one. */
  static Object bucket(Object moment, Interval width, Object origin) {
    long months = width.months();
    if (LongStream.of(months, width.days(), width.micros())
            .map(part -> part < 0 ? 2 : Long.signum(part))
            .sum()
        != 1) {
      throw new ValueException(
          "A bucket's width is above 0, in months, days or time, and in only one of those.");
    }
    if (moment instanceof Instant
        ? months != 0
        : moment instanceof LocalDate && width.micros() != 0) {
      throw new ValueException(
          "A TIMESTAMP has no buckets of months, and a DATE none of less than a day.");
    }
    if (months == 0) {
      long micros = Moments.micros(moment);
      long start =
          micros
              - Math.floorMod(micros - Moments.micros(origin), width.days() * DAY + width.micros());
      return Moments.cast(
          Moments.checked((LocalDateTime) Moments.ofMicros(start, Kind.DATETIME)),
          Values.typeOf(moment).kind());
    }
    LocalDateTime at = Moments.civil(moment, ZoneOffset.UTC);
    LocalDateTime from = Moments.civil(origin, ZoneOffset.UTC);
    long apart = (at.getYear() - from.getYear()) * 12L + at.getMonthValue() - from.getMonthValue();
    long steps = apart - Math.floorMod(apart, months);
    LocalDateTime start =
        from.plusMonths(from.plusMonths(steps).isAfter(at) ? steps - months : steps);
    return moment instanceof LocalDate
        ? Moments.checked(start.toLocalDate())
        : Moments.checked(start);
  }

  /** ISO 8601, as JSON has it. */
  static String iso(Interval a) {
    String seconds =
        BigDecimal.valueOf(a.micros() % (60 * SECOND), 6).stripTrailingZeros().toPlainString();
    String date = part(a.months() / 12, "Y") + part(a.months() % 12, "M") + part(a.days(), "D");
    String time =
        part(a.micros() / HOUR, "H")
            + part(a.micros() / (60 * SECOND) % 60, "M")
            + part(seconds, "S");
    return "P"
        + (date.isEmpty() && time.isEmpty() ? "0Y" : date)
        + (time.isEmpty() ? "" : "T" + time);
  }

  private static String part(Object amount, String letter) {
    return amount.toString().equals("0") ? "" : amount + letter;
  }

  /** As it crosses between an engine and Java. */
  static String wire(Interval a) {
    return a.months() + " months " + a.days() + " days " + a.micros() + " microseconds";
  }

  public static Interval ofWire(String text) {
    String[] words = text.split(" ");
    return new Interval(
        Long.parseLong(words[0]), Long.parseLong(words[2]), Long.parseLong(words[4]));
  }
}
