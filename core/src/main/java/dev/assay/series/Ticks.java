package dev.assay.series;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * The times of a series' rows, in microseconds, and which of the rows are valid: all that {@link
 * Gaps} asks. Rows without a time count only in {@link #days}.
 */
public interface Ticks {
  /** The rows that a cadence is judged by. */
  int FIRST_ROWS = 3000;

  /** A group of rows. Its key tells it from every other, and is empty if rows are not grouped. */
  record Sender(String key, GroupLabels labels) {}

  /** The rows of a day in UTC, or those without a time. */
  record Day(Optional<LocalDate> date, long rows, long validRows) {}

  /** Two valid rows of a sender with no valid one between them. */
  record Step(Sender sender, long from, long to) {}

  /** A sender's first and last row, and its first and last valid one. */
  record Extent(
      Sender sender, long earliest, long latest, OptionalLong opens, OptionalLong closes) {}

  /**
   * For each group, the times in order of its rows among the first {@link #FIRST_ROWS} by group and
   * time. If under a tenth of those differ, as many different ones instead.
   */
  List<List<Long>> earliest();

  /** By sender, its first so many different times in order. Asked only of rows that are grouped. */
  Map<String, List<Long>> earliestOfEach(int most);

  List<Day> days();

  /** Up to so many steps that are longer than their sender's own limit, or else the usual one. */
  List<Step> stepsOver(long usual, Map<String, Long> own, int most);

  /** One for each sender that has a row with a time. */
  List<Extent> extents();
}
