package dev.assay.workspace;

import dev.assay.report.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A result that a workspace keeps.
 *
 * @param kind profile, check or run
 * @param name the source or YAML file, from the project's folder
 * @param feed what it shares with the runs that it is compared with
 * @param day the run date, or else the date in the source's name, or else the day it started
 * @param data a digest that is equal for runs that read the same data
 * @param printed the command's JSON, masked, which is only ever shown
 */
public record SavedRun(
    long id,
    String kind,
    String name,
    String feed,
    LocalDate day,
    String data,
    Instant started,
    Duration duration,
    String status,
    RunRecord record,
    String printed) {
  /** The result as its command gave it, without private values. */
  public Json result() {
    return Json.parse(printed);
  }

  /**
   * Runs of one feed by day, with one for each set of data. The latest look at some data stands for
   * all, on the day when that data was first seen.
   */
  public static List<SavedRun> points(List<SavedRun> runs) {
    Map<String, SavedRun> byData = new HashMap<>();
    runs.stream()
        .sorted(Comparator.comparingLong(SavedRun::id))
        .forEach(run -> byData.merge(run.data, run, (first, again) -> again.on(first.day)));
    return byData.values().stream()
        .sorted(Comparator.comparing(SavedRun::day).thenComparingLong(SavedRun::id))
        .toList();
  }

  private SavedRun on(LocalDate other) {
    LocalDate earlier = other.isBefore(day) ? other : day;
    return new SavedRun(
        id, kind, name, feed, earlier, data, started, duration, status, record, printed);
  }
}
