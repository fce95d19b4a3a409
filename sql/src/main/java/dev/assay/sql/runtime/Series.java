package dev.assay.sql.runtime;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The arrays of the GENERATE functions that engines cannot make themselves. */
final class Series {
  private static final int LONGEST = 1 << 20;

  private Series() {}

  static List<?> ofNumbers(Object first, Object last, Object step) {
    if (first instanceof Double from && last instanceof Double to && step instanceof Double by) {
      if (from.isNaN() || to.isNaN() || !Double.isFinite(by)) {
        throw new ValueException("GENERATE_ARRAY takes no NaN, and no infinite step.");
      }
      // Adding the step again and again would add up its error too.
      return upTo(
          to + 0.0,
          (int) Math.signum(by),
          Stream.iterate(0, i -> i + 1).map(i -> from + i * by + 0.0));
    }
    return of(
        (BigDecimal) first,
        (BigDecimal) last,
        ((BigDecimal) step).signum(),
        each -> each.add((BigDecimal) step));
  }

  /** Each date steps from the one before, so a 31st that has become a 28th stays one. */
  static List<Long> byMonths(LocalDate first, LocalDate last, long months) {
    long step = Math.max(-120_000, Math.min(120_000, months));
    return of(
            first.toEpochDay(),
            last.toEpochDay(),
            Long.signum(step),
            day -> LocalDate.ofEpochDay(day).plusMonths(step).toEpochDay())
        .stream()
        .map(day -> Moments.micros(LocalDate.ofEpochDay(day)))
        .toList();
  }

  private static <T extends Comparable<T>> List<T> of(
      T first, T last, int direction, UnaryOperator<T> next) {
    return upTo(last, direction, Stream.iterate(first, next));
  }

  private static <T extends Comparable<T>> List<T> upTo(T last, int direction, Stream<T> endless) {
    if (direction == 0) {
      throw new ValueException("The step cannot be 0.");
    }
    List<T> all =
        endless
            .takeWhile(each -> Integer.signum(each.compareTo(last)) != direction)
            .limit(LONGEST + 1)
            .toList();
    if (all.size() > LONGEST) {
      throw new ValueException("The array would have more than 1,048,576 elements.");
    }
    return all;
  }
}
