package dev.assay.profile.finding;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.MonthDay;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;
import java.util.Set;

/** The days on which much of Europe, the Commonwealth or North America stops trading. */
final class Holidays {
  private static final Set<MonthDay> FIXED =
      Set.of(
          MonthDay.of(5, 1),
          MonthDay.of(7, 4),
          MonthDay.of(11, 11),
          MonthDay.of(8, 15),
          MonthDay.of(11, 1));

  private Holidays() {}

  static boolean includes(LocalDate day) {
    MonthDay date = MonthDay.from(day);
    long afterEaster = ChronoUnit.DAYS.between(easter(day.getYear()), day);
    return date.isAfter(MonthDay.of(12, 23))
        || date.isBefore(MonthDay.of(1, 4))
        || FIXED.contains(date)
        || (afterEaster >= -2 && afterEaster <= 1)
        || isMoving(day);
  }

  /** Bank holidays, Memorial and Labor Day, and Thanksgiving. */
  private static boolean isMoving(LocalDate day) {
    boolean first = day.getDayOfMonth() <= 7;
    boolean last = day.getDayOfMonth() > day.lengthOfMonth() - 7;
    if (day.getDayOfWeek() == DayOfWeek.THURSDAY) {
      return day.getMonth() == Month.NOVEMBER && (day.getDayOfMonth() - 1) / 7 == 3;
    }
    return day.getDayOfWeek() == DayOfWeek.MONDAY
        && ((day.getMonth() == Month.MAY && (first || last))
            || (day.getMonth() == Month.AUGUST && last)
            || (day.getMonth() == Month.SEPTEMBER && first));
  }

  /** The Sunday after the church's full moon of spring, by the Gregorian epact. */
  private static LocalDate easter(int year) {
    int golden = year % 19;
    int century = year / 100;
    int days =
        Math.floorMod(19 * golden + 15 + century - century / 4 - (8 * century + 13) / 25, 30);
    days -= days == 29 || (days == 28 && golden > 10) ? 1 : 0;
    return LocalDate.of(year, 3, 21).plusDays(days).with(TemporalAdjusters.next(DayOfWeek.SUNDAY));
  }
}
