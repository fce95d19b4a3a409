package dev.assay.series;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * How often rows arrive.
 *
 * @param longest the longest step that is no gap, in microseconds
 * @param skipsWeekends whether a daily series never has a Saturday or Sunday
 */
public record Cadence(long usual, long longest, boolean regular, boolean skipsWeekends) {
  /** The cadence of some times, in order within each of their groups. */
  public static Cadence of(List<List<Long>> groups) {
    List<Long> steps = new ArrayList<>();
    for (List<Long> times : groups) {
      for (int i = 1; i < times.size(); i++) {
        if (times.get(i) > times.get(i - 1)) {
          steps.add(times.get(i) - times.get(i - 1));
        }
      }
    }
    if (steps.isEmpty()) {
      return new Cadence(0, Long.MAX_VALUE / 2, false, false);
    }
    Collections.sort(steps);
    long median = steps.get((steps.size() - 1) / 2);
    List<Long> near = steps.stream().filter(step -> Math.abs(step - median) * 4 <= median).toList();
    if (near.size() * 10 < steps.size() * 6) {
      return new Cadence(
          median, Math.max(median * 20, steps.get(steps.size() * 9 / 10) * 6), false, false);
    }
    boolean exact =
        near.get(0) == median && near.get(near.size() - 1) == median && median < 28 * TimeAxis.DAY;
    boolean weekdays =
        median == TimeAxis.DAY
            && steps.size() >= 10
            && groups.stream().flatMap(List::stream).noneMatch(Cadence::isWeekend);
    return new Cadence(median, exact ? median : median * 3 / 2, true, weekdays);
  }

  static Cadence stated(Duration over) {
    long micros = over.toMillis() * 1000;
    return new Cadence(micros, micros, true, false);
  }

  /** Whether a group that keeps this cadence cannot be held to the table's. */
  boolean differsFrom(Cadence table) {
    return regular
        && (Math.abs(usual - table.usual) * 4 > table.usual
            || skipsWeekends != table.skipsWeekends);
  }

  /** With room for the unevenness that a few rows do not show. */
  Cadence eased() {
    return new Cadence(usual, usual * 3 / 2, regular, skipsWeekends);
  }

  boolean isOnlyAWeekend(long from, long to) {
    return skipsWeekends
        && to - from == 3 * TimeAxis.DAY
        && isWeekend(from + TimeAxis.DAY)
        && isWeekend(to - TimeAxis.DAY);
  }

  private static boolean isWeekend(long micros) {
    return Math.floorMod(Math.floorDiv(micros, TimeAxis.DAY) + 3, 7) >= 5;
  }
}
