package dev.assay.history;

import dev.assay.baseline.Judgement;
import dev.assay.baseline.Metric;
import dev.assay.profile.finding.text.ColumnNames;
import dev.assay.report.Json;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * One figure over the saved runs of one feed, with a point for each set of data.
 *
 * @param subject a column, a rule, the measure, or {@code table}
 */
public record Trend(String name, String subject, Metric kind, List<Point> points) {
  /**
   * The figure in one run, and what the earlier points make of it.
   *
   * @param time when the run started, and {@code day} the day that it stands for
   */
  public record Point(
      long run, Instant time, LocalDate day, double value, long rows, Judgement judgement) {
    /** {@code jump} or {@code creep}, if it is either. */
    public Optional<String> flag() {
      return Optional.of(judgement.state().name().toLowerCase(Locale.ROOT))
          .filter(state -> judgement.isFlagged());
    }
  }

  /** Such as {@code missing rate}. */
  public String metric() {
    return kind.label();
  }

  /** Whether it is a share of the rows, such as a column's missing rate. */
  public boolean isRate() {
    return kind.isRate();
  }

  /** Whether it ever gets a band and flags. */
  public boolean isJudged() {
    return isJudged(kind, subject);
  }

  /** Distinct values follow the rows, and the mean of an id means nothing. */
  static boolean isJudged(Metric kind, String subject) {
    return kind != Metric.DISTINCT && !(kind == Metric.MEAN && ColumnNames.isIdentifier(subject));
  }

  public Point last() {
    return points.get(points.size() - 1);
  }

  /** The flag of the last point. */
  public Optional<String> flag() {
    return last().flag();
  }

  /** The sentence of the last point's flag. */
  public Optional<String> warning() {
    return warning(last());
  }

  public Optional<String> warning(Point point) {
    String what = kind == Metric.ROWS ? "number of rows" : metric() + " of " + subject;
    String change = point.judgement().change(kind, point.value());
    return point
        .flag()
        .map(flag -> "The " + what + " in " + name + " " + change + " on " + point.day() + ".");
  }

  public String shown(double value) {
    return kind.shown(value);
  }

  Json json() {
    return Json.object()
        .put("name", name)
        .put("subject", subject)
        .put("metric", metric())
        .put("flag", flag())
        .put("points", Json.array(points, this::json));
  }

  private Json json(Point point) {
    Json json = Json.object().put("run", point.run()).put("time", point.time());
    json.put("day", point.day()).put("value", point.value());
    point.judgement().band().ifPresent(band -> band.addTo(json));
    return json.putIfPresent("flag", point.flag()).putIfPresent("sentence", warning(point));
  }
}
