package dev.assay.baseline;

import dev.assay.baseline.Judgement.State;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Judges each value of a figure by those before it. Medians keep odd days from becoming usual, so
 * every run can count, and nothing locks onto a first one.
 */
public final class Baseline {
  /** A week of daily runs shows every weekday once. */
  public static final int ENOUGH = 7;

  /** Eight weeks of daily runs. */
  public static final int REMEMBERED = 56;

  /** After so many jumps in a row to one new level, that level is the usual one. */
  private static final int LASTING = 3;

  private static final double DEVIATIONS = 4.5;

  /** Lost rows are the commonest fault, so fewer deviations are allowed below the usual count. */
  private static final double DEVIATIONS_OF_A_LOSS = 3;

  /** To have lost most of the rows is a fault, unless the feed often does. */
  private static final double MOST_ROWS_LOST = Math.log(2.3);

  /** Rates that rise this far above all that was seen are flagged even while learning. */
  private static final double GLARING_RISE = 0.3;

  private static final double GLARING_LOSS = Math.log(5);
  private static final int CREEP_RUNS = 12;

  private final Metric metric;
  private final int remembered;

  /** On the metric's scale, and moved to the present level. */
  private final List<Observation> learnt = new ArrayList<>();

  private final List<Observation> seen = new ArrayList<>();
  private final List<Double> jumps = new ArrayList<>();

  /** The last lasting change, and how many values have come since. */
  private double lastShift;

  private int sinceShift;

  private Baseline(Metric metric, int remembered) {
    this.metric = metric;
    this.remembered = remembered;
  }

  /** One judgement for each value, the oldest first. */
  public static List<Judgement> judge(Metric metric, List<Observation> values, int remembered) {
    Baseline baseline = new Baseline(metric, remembered);
    return values.stream().map(baseline::next).toList();
  }

  private Judgement next(Observation now) {
    Observation scaled = new Observation(now.day(), metric.scaled(now.value()), now.error());
    seen.add(now);
    Judgement judgement;
    if (learnt.size() < Math.min(ENOUGH, remembered)) {
      judgement = whileLearning(scaled);
    } else {
      undoShiftIfRecovered(scaled);
      judgement = against(band(scaled), scaled);
    }
    learnt.add(scaled);
    sinceShift++;
    adapt();
    if (learnt.size() > remembered) {
      learnt.remove(0);
    }
    return judgement.isFlagged() ? judgement : creep(judgement);
  }

  private Judgement whileLearning(Observation now) {
    if (learnt.isEmpty()) {
      return new Judgement(State.LEARNING, 0, Optional.empty());
    }
    Window window = new Window(learnt);
    State state = isGlaring(window, now) ? State.JUMP : State.LEARNING;
    return new Judgement(state, metric.unscaled(window.middle()), Optional.empty());
  }

  private boolean isGlaring(Window window, Observation now) {
    if (metric.isRate()) {
      // The longer a rate has kept to a narrow range, the less it takes.
      double range = window.greatest() - window.least();
      double rise = Math.min(GLARING_RISE, Math.max(GLARING_RISE / window.size(), 3 * range));
      return now.value() - window.greatest() > Math.max(rise, 2 * now.error());
    }
    DayOfWeek weekday = now.day().getDayOfWeek();
    boolean firstWeekend =
        weekday.getValue() >= DayOfWeek.SATURDAY.getValue() && !window.has(weekday);
    return metric == Metric.ROWS
        && window.size() >= LASTING
        && !firstWeekend
        && window.least() - now.value() > GLARING_LOSS;
  }

  private Band band(Observation now) {
    Window window = new Window(learnt);
    double usual = window.usual(now.day().getDayOfWeek(), now.value());
    // The spread of a few values is itself uncertain.
    double spread = Math.hypot((1 + 3.0 / window.size()) * window.deviation(), now.error());
    double above = DEVIATIONS * spread;
    double below =
        metric == Metric.ROWS
            ? Math.min(DEVIATIONS_OF_A_LOSS * spread, Math.max(MOST_ROWS_LOST, 2 * spread))
            : above;
    double least = metric.leastChange(usual);
    return new Band(usual - Math.max(least, below), usual, usual + Math.max(least, above));
  }

  private Judgement against(Band band, Observation now) {
    double miss = now.value() - band.usual();
    boolean outside = !band.holds(now.value());
    if (!outside || (!jumps.isEmpty() && Math.abs(miss - jumps.get(0)) > tolerance(band, miss))) {
      jumps.clear();
    }
    if (outside) {
      jumps.add(miss);
    }
    Band shown =
        new Band(
            metric.alarmsWhenLow() ? metric.unscaled(band.low()) : 0,
            metric.unscaled(band.usual()),
            metric.unscaled(band.high()));
    boolean alarms = outside && (miss > 0 || metric.alarmsWhenLow());
    return new Judgement(alarms ? State.JUMP : State.USUAL, shown.usual(), Optional.of(shown));
  }

  /** How far apart two jumps may land, and still be to the same level. */
  private static double tolerance(Band band, double miss) {
    return Math.max(band.high() - band.usual(), Math.abs(miss) / 2);
  }

  /** Moves the older values to a level that has lasted, which keeps their spread and weekdays. */
  private void adapt() {
    if (jumps.size() >= LASTING) {
      lastShift = Window.median(jumps);
      sinceShift = 0;
      shift(lastShift, learnt.size() - jumps.size());
      jumps.clear();
    }
  }

  /** What seemed to last was an outage, if the figure is soon back where it was. */
  private void undoShiftIfRecovered(Observation now) {
    if (lastShift == 0 || sinceShift > ENOUGH) {
      return;
    }
    Band band = band(now);
    if (!band.holds(now.value()) && band.holds(now.value() + lastShift)) {
      shift(-lastShift, learnt.size());
      lastShift = 0;
    }
  }

  private void shift(double by, int count) {
    for (int i = 0; i < count; i++) {
      Observation old = learnt.get(i);
      learnt.set(i, new Observation(old.day(), old.value() + by, old.error()));
    }
  }

  /** Kendall's count: over a creep, nearly every later value is above nearly every earlier one. */
  private Judgement creep(Judgement otherwise) {
    List<Observation> recent = seen.subList(Math.max(0, seen.size() - CREEP_RUNS), seen.size());
    if (!metric.isRate() || recent.size() < 4) {
      return otherwise;
    }
    Observation first = recent.get(0);
    Observation last = recent.get(recent.size() - 1);
    double rising = 0;
    int pairs = 0;
    for (int i = 0; i < recent.size(); i++) {
      for (int j = i + 1; j < recent.size(); j++, pairs++) {
        rising += Math.signum(recent.get(j).value() - recent.get(i).value());
      }
    }
    // Four values are in order by chance once in 24 times.
    double leastRise = recent.size() == 4 ? 0.05 : 0.01;
    boolean creeps =
        rising >= 0.8 * pairs
            && last.value() > recent.get(recent.size() - 2).value()
            && last.value() - first.value() >= Math.max(leastRise, 3 * last.error());
    return creeps ? new Judgement(State.CREEP, first.value(), otherwise.band()) : otherwise;
  }
}
