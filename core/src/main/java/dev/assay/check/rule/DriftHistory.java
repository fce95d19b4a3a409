package dev.assay.check.rule;

import dev.assay.baseline.Band;
import dev.assay.baseline.Baseline;
import dev.assay.baseline.Judgement;
import dev.assay.baseline.Metric;
import dev.assay.baseline.Observation;
import dev.assay.error.AssayException;
import dev.assay.error.Remedy;
import dev.assay.job.RunSeries;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.workspace.RuleRecord;
import dev.assay.workspace.SavedRun;
import dev.assay.workspace.Workspace;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** What one drift rule measured in the saved runs of its series, up to the day of this run. */
final class DriftHistory {
  private static final int MOST_RUNS = 1000;

  /** How many runs a threshold is held against, unless the rule says. */
  private static final int RUNS_OF_A_THRESHOLD = 7;

  private record Key(Metric metric, String column) {}

  /**
   * One earlier value.
   *
   * @param sameData whether it is of the very data that is being checked
   * @param drifted whether its run broke a threshold, and no decision accepted that
   */
  private record Earlier(Observation observation, boolean sameData, boolean drifted) {}

  private final Map<Key, List<Earlier>> values = new HashMap<>();
  private final LocalDate today;

  private DriftHistory(LocalDate today) {
    this.today = today;
  }

  static DriftHistory of(RuleScope scope, String rule) {
    Workspace workspace =
        scope
            .job()
            .folder()
            .workspace()
            .orElseThrow(
                () ->
                    new AssayException(
                            "A drift rule compares with saved runs, which need a workspace.")
                        .advising(Remedy.Kind.WORKSPACE, "Run assay init."));
    RunSeries series = scope.series();
    Query count = Sql.query("SELECT COUNT(*) AS n FROM {0}", scope.rows());
    String data = series.dataOf(scope.job(), scope.engine().query(count).single().getLong("n"));
    DriftHistory history = new DriftHistory(series.day());
    List<SavedRun> runs =
        workspace.runs().ofFeed(series.name(), series.day(), MOST_RUNS).stream()
            .filter(run -> measured(run, rule).isPresent())
            .toList();
    for (SavedRun run : SavedRun.points(runs)) {
      history.add(run, measured(run, rule).orElseThrow(), run.data().equals(data));
    }
    return history;
  }

  private static Optional<RuleRecord> measured(SavedRun run, String rule) {
    return run.record().rules().stream()
        .filter(each -> each.id().equals(rule) && !each.measures().isEmpty())
        .findFirst();
  }

  private void add(SavedRun run, RuleRecord rule, boolean sameData) {
    for (RuleRecord.Measured each : rule.measures()) {
      Observation seen = new Observation(run.day(), each.value(), each.error());
      values
          .computeIfAbsent(new Key(each.metric(), each.column()), key -> new ArrayList<>())
          .add(new Earlier(seen, sameData, rule.brokeAThreshold()));
    }
  }

  boolean isEmpty() {
    return values.isEmpty();
  }

  /** The runs of other data. */
  int size() {
    return ofOtherData(Metric.ROWS, "").size();
  }

  Judgement byBaseline(Metric metric, String column, double value, double error, OptionalInt runs) {
    int remembered = runs.orElse(Baseline.REMEMBERED);
    List<Observation> all = new ArrayList<>(ofOtherData(metric, column));
    all.add(new Observation(today, value, error));
    // What lies further back than twice the memory has no effect that is worth its time.
    List<Observation> recent =
        all.subList(Math.max(0, all.size() - 2 * remembered - 1), all.size());
    return Baseline.judge(metric, recent, remembered).get(recent.size() - 1);
  }

  /** Runs that broke a threshold are left out, or retrying would make the drift usual. */
  Judgement byThreshold(
      Metric metric, String column, double value, double threshold, OptionalInt runs) {
    List<Earlier> sound = of(metric, column).stream().filter(each -> !each.drifted()).toList();
    double[] last =
        sound.stream()
            .skip(Math.max(0, sound.size() - runs.orElse(RUNS_OF_A_THRESHOLD)))
            .mapToDouble(each -> each.observation().value())
            .sorted()
            .toArray();
    if (last.length == 0) {
      return new Judgement(Judgement.State.LEARNING, value, Optional.empty());
    }
    double usual = last[last.length / 2];
    double reach = threshold * (metric.isRate() ? 1 : Math.abs(usual));
    Band band = new Band(usual - reach, usual, usual + reach);
    Judgement.State state = band.holds(value) ? Judgement.State.USUAL : Judgement.State.JUMP;
    return new Judgement(state, usual, Optional.of(band));
  }

  private List<Observation> ofOtherData(Metric metric, String column) {
    return of(metric, column).stream()
        .filter(each -> !each.sameData())
        .map(Earlier::observation)
        .toList();
  }

  private List<Earlier> of(Metric metric, String column) {
    return values.getOrDefault(new Key(metric, column), List.of());
  }
}
