package dev.assay.history;

import dev.assay.baseline.Baseline;
import dev.assay.baseline.Judgement;
import dev.assay.baseline.Metric;
import dev.assay.baseline.Observation;
import dev.assay.workspace.ColumnRecord;
import dev.assay.workspace.RuleRecord;
import dev.assay.workspace.RunRecord;
import dev.assay.workspace.SavedRun;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Follows the figures of one feed's runs, and judges them as a drift rule would. */
final class Trends {
  private static final String TABLE = "table";
  private static final Judgement UNJUDGED =
      new Judgement(Judgement.State.LEARNING, 0, Optional.empty());

  private record Figure(String subject, Metric metric) {}

  private record Value(SavedRun run, long rows, Observation observation) {}

  private final SavedRun run;
  private final Map<Figure, Value> values = new LinkedHashMap<>();

  /** The figures of one run. */
  private Trends(SavedRun run) {
    this.run = run;
    long rows = run.record().rows();
    add(TABLE, Metric.ROWS, (double) rows, 0);
    if (run.record() instanceof RunRecord.Profiled profile) {
      profile.columns().forEach(this::add);
    } else if (run.record() instanceof RunRecord.Checked check) {
      check.measure().ifPresent(sum -> add(sum.name(), Metric.TOTAL, sum.total().doubleValue(), 0));
    } else if (run.record() instanceof RunRecord.Ran ran) {
      addRate(TABLE, Metric.REJECTS, ran.rowsRejected(), rows);
    }
    run.record().rules().forEach(this::add);
  }

  static List<Trend> of(List<SavedRun> runs) {
    Map<String, List<SavedRun>> byFeed = new LinkedHashMap<>();
    for (SavedRun run : runs) {
      if (!run.status().equals("partial") && !(run.record() instanceof RunRecord.Failed)) {
        byFeed.computeIfAbsent(run.feed(), feed -> new ArrayList<>()).add(run);
      }
    }
    List<Trend> trends = new ArrayList<>();
    byFeed.forEach(
        (feed, own) -> {
          Map<Figure, List<Value>> series = new LinkedHashMap<>();
          for (SavedRun run : SavedRun.points(own)) {
            new Trends(run)
                .values.forEach(
                    (figure, value) ->
                        series.computeIfAbsent(figure, key -> new ArrayList<>()).add(value));
          }
          series.forEach((figure, values) -> trends.add(judged(feed, figure, values)));
        });
    return trends;
  }

  private void add(ColumnRecord column) {
    addRate(column.name(), Metric.MISSING, column.missing(), run.record().rows());
    add(column.name(), Metric.DISTINCT, (double) column.distinct(), 0);
    double root = Math.sqrt((double) column.filled());
    column
        .numbers()
        .ifPresent(sums -> add(column.name(), Metric.MEAN, sums.mean(), sums.deviation() / root));
  }

  private void add(RuleRecord rule) {
    if (rule.measures().isEmpty()) {
      addRate(rule.id(), Metric.FAILURES, rule.failed(), rule.tested());
    }
    rule.measures().stream()
        .filter(each -> each.metric() != Metric.ROWS)
        .forEach(each -> add(each.column(), each.metric(), each.value(), each.error()));
  }

  private void addRate(String subject, Metric metric, long part, long rows) {
    double rate = (double) part / Math.max(1, rows);
    add(subject, metric, rate, Observation.errorOfRate(rate, rows));
  }

  private void add(String subject, Metric metric, double value, double error) {
    if (Double.isFinite(value) && Double.isFinite(error)) {
      Observation seen = new Observation(run.day(), value, error);
      values.putIfAbsent(new Figure(subject, metric), new Value(run, run.record().rows(), seen));
    }
  }

  private static Trend judged(String feed, Figure figure, List<Value> values) {
    boolean idle = !Trend.isJudged(figure.metric(), figure.subject());
    List<Observation> seen = values.stream().map(Value::observation).toList();
    List<Judgement> judgements =
        idle
            ? Collections.nCopies(values.size(), UNJUDGED)
            : Baseline.judge(figure.metric(), seen, Baseline.REMEMBERED);
    List<Trend.Point> points = new ArrayList<>();
    for (Value each : values) {
      SavedRun run = each.run();
      points.add(
          new Trend.Point(
              run.id(),
              run.started(),
              run.day(),
              each.observation().value(),
              each.rows(),
              judgements.get(points.size())));
    }
    return new Trend(feed, figure.subject(), figure.metric(), points);
  }
}
