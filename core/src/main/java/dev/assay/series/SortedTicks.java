package dev.assay.series;

import dev.assay.engine.RadixSort;
import dev.assay.recipe.step.Step;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** The ticks of rows that are not grouped, where Java holds their times. */
public final class SortedTicks implements Ticks {
  private static final Sender ALL = new Sender("", new GroupLabels(List.of(), List.of()));

  private final int rows;
  private final long[] times;
  private final long[] valid;
  private final int validWithoutTime;

  /** Takes each row's microseconds, or {@link PackedType#NONE}, and the rows that are not valid. */
  public SortedTicks(long[] ofRows, BitSet invalid) {
    rows = ofRows.length;
    times = RadixSort.sorted(ofRows);
    long[] left = invalid.stream().mapToLong(row -> ofRows[row]).toArray();
    valid = without(RadixSort.sorted(left), times);
    validWithoutTime = rows - left.length - valid.length;
  }

  private static long[] without(long[] some, long[] all) {
    if (some.length == 0) {
      return all;
    }
    long[] rest = new long[all.length - some.length];
    int next = 0;
    int kept = 0;
    for (long time : all) {
      if (next < some.length && some[next] == time) {
        next++;
      } else {
        rest[kept++] = time;
      }
    }
    return rest;
  }

  @Override
  public List<List<Long>> earliest() {
    List<Long> first = Arrays.stream(times).limit(FIRST_ROWS).boxed().toList();
    if (Set.copyOf(first).size() * 10 < first.size()) {
      first = Arrays.stream(times).distinct().limit(FIRST_ROWS).boxed().toList();
    }
    return first.isEmpty() ? List.of() : List.of(first);
  }

  @Override
  public Map<String, List<Long>> earliestOfEach(int most) {
    return Map.of(ALL.key(), Arrays.stream(times).distinct().limit(most).boxed().toList());
  }

  @Override
  public List<Day> days() {
    List<Day> days = new ArrayList<>();
    int validBefore = 0;
    for (int before = 0; before < times.length; ) {
      long day = Math.floorDiv(times[before], TimeAxis.DAY);
      int all = skip(times, before, (day + 1) * TimeAxis.DAY);
      int sound = skip(valid, validBefore, (day + 1) * TimeAxis.DAY);
      days.add(new Day(Optional.of(LocalDate.ofEpochDay(day)), all - before, sound - validBefore));
      before = all;
      validBefore = sound;
    }
    if (rows > times.length) {
      days.add(new Day(Optional.empty(), rows - times.length, validWithoutTime));
    }
    return days;
  }

  private static int skip(long[] sorted, int from, long until) {
    while (from < sorted.length && sorted[from] < until) {
      from++;
    }
    return from;
  }

  @Override
  public List<Step> stepsOver(long usual, Map<String, Long> own, int most) {
    long longest = own.getOrDefault(ALL.key(), usual);
    List<Step> steps = new ArrayList<>();
    for (int i = 1; i < valid.length; i++) {
      if (valid[i] - valid[i - 1] > longest && steps.size() < most) {
        steps.add(new Step(ALL, valid[i - 1], valid[i]));
      }
    }
    return steps;
  }

  @Override
  public List<Extent> extents() {
    return times.length == 0
        ? List.of()
        : List.of(
            new Extent(
                ALL,
                times[0],
                times[times.length - 1],
                valid.length == 0 ? OptionalLong.empty() : OptionalLong.of(valid[0]),
                valid.length == 0
                    ? OptionalLong.empty()
                    : OptionalLong.of(valid[valid.length - 1])));
  }
}
