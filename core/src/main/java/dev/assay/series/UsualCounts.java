package dev.assay.series;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What a group's count in a period would usually be. */
final class UsualCounts {
  /** A count, and how far from it chance and the group's own unevenness reach. */
  record Usual(double count, double noise) {}

  private static final int FEWEST_PEERS = 3;
  private static final int LEAST_STEADY_COUNT = 8;
  private static final int CYCLES_EACH_WAY = 6;
  private static final int MOST_CYCLES_AWAY = 60;
  private final List<long[]> groups;
  private final IdentityHashMap<long[], BitSet> silences = new IdentityHashMap<>();
  private final int cycle;
  private final Map<Integer, Double> tides = new HashMap<>();

  /** {@code cycle} is the number of periods after which the pattern repeats: 7 for days. */
  UsualCounts(List<long[]> groups, int cycle) {
    this.groups = groups;
    this.cycle = cycle;
  }

  /** Null where there is too little to compare with, or the group had not begun. */
  @Nullable Usual of(long[] counts, int period, IntPredicate closed) {
    int begins = 0;
    while (begins < counts.length && counts[begins] == 0) {
      begins++;
    }
    begins = begins <= 2 ? 0 : begins;
    if (period < begins) {
      return null;
    }
    List<Double> peers = peers(counts, period, cycle, begins, closed);
    double tide = 1;
    if (peers.size() < FEWEST_PEERS) {
      // With too few weeks, the other groups show how busy this weekday is.
      peers = peers(counts, period, 1, begins, closed);
      tide = tides.computeIfAbsent(period, this::tide);
    }
    if (peers.size() < FEWEST_PEERS) {
      return null;
    }
    // The upper median, so that a long silence does not become the custom.
    double usual = median(peers);
    double spread =
        median(
            peers.stream()
                .map(peer -> Math.abs(peer - usual))
                .sorted()
                .limit(Math.max(1, peers.size() - 1))
                .toList());
    // Chance seldom repeats a count of any size exactly, so such a feed is not left to chance.
    boolean steady = usual >= LEAST_STEADY_COUNT && Set.copyOf(peers).size() == 1;
    return new Usual(
        usual * tide,
        steady
            ? 0
            : Math.max(
                3.5
                    * Math.sqrt(Math.max(usual, (double) counts[period]))
                    * (counts[period] == 0 ? 1 : 1.3),
                4 * spread));
  }

  /** The nearest like periods on each side. A long silence is passed over: it is no custom. */
  private List<Double> peers(long[] counts, int period, int step, int begins, IntPredicate closed) {
    BitSet silent = silences.computeIfAbsent(counts, this::silences);
    List<Double> peers = new ArrayList<>();
    for (int way : new int[] {-step, step}) {
      int taken = 0;
      for (int i = period + way;
          taken < CYCLES_EACH_WAY
              && i >= begins
              && i < counts.length
              && Math.abs(i - period) <= MOST_CYCLES_AWAY * step;
          i += way) {
        taken += silent.get(i) ? 0 : 1;
        if (!silent.get(i) && !closed.test(i)) {
          peers.add((double) counts[i]);
        }
      }
    }
    return peers;
  }

  /** The periods in runs without rows that last a whole cycle or more. */
  private BitSet silences(long[] counts) {
    BitSet silent = new BitSet();
    int start = 0;
    for (int end = 0; end <= counts.length; end++) {
      if (end == counts.length || counts[end] > 0) {
        silent.set(start, end, end - start >= Math.max(7, cycle));
        start = end + 1;
      }
    }
    return silent;
  }

  private double tide(int period) {
    List<Double> ratios =
        groups.stream()
            .map(
                counts ->
                    counts[period]
                        / median(Arrays.stream(counts).asDoubleStream().boxed().toList()))
            .filter(Double::isFinite)
            .toList();
    return ratios.size() < FEWEST_PEERS || median(ratios) == 0 ? 1 : median(ratios);
  }

  private static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }
}
