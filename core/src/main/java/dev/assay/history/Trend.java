package dev.assay.history;

import dev.assay.report.Figures;
import dev.assay.report.Json;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One figure over the saved runs of one name.
 *
 * @param isRate whether it is a share of the rows, such as a column's missing rate
 */
public record Trend(
    String name, String subject, String metric, boolean isRate, List<Point> points) {
  /** The figure in one run, and the rows behind it. */
  public record Point(long run, Instant time, double value, long rows) {}

  private static final double LEAST_SHIFT = 0.01;

  /** A jump in the last run, or a creep over several; empty if there is neither. */
  public Optional<String> flag() {
    if (!isRate || points.size() < 2) {
      return Optional.empty();
    }
    Point last = points.get(points.size() - 1);
    double[] before =
        points.subList(0, points.size() - 1).stream().mapToDouble(Point::value).toArray();
    double[] steps =
        IntStream.range(1, before.length)
            .mapToDouble(i -> Math.abs(before[i] - before[i - 1]))
            .sorted()
            .toArray();
    double step = last.value() - before[before.length - 1];
    if (step > Math.max(2 * LEAST_SHIFT, 4 * (steps.length == 0 ? 0 : steps[steps.length / 2]))
        && step > 3 * chance(last)) {
      return Optional.of("jump");
    }
    // Kendall's count: over a creep, nearly every later run is above nearly every earlier one.
    List<Point> recent = points.subList(Math.max(0, points.size() - 12), points.size());
    long rising = 0;
    long pairs = 0;
    for (int i = 0; i < recent.size(); i++) {
      for (int j = i + 1; j < recent.size(); j++) {
        rising += (long) Math.signum(recent.get(j).value() - recent.get(i).value());
        pairs++;
      }
    }
    boolean creeps =
        recent.size() >= 4
            && rising >= 0.7 * pairs
            && last.value() - recent.get(0).value() >= Math.max(LEAST_SHIFT, 1.5 * chance(last));
    return creeps ? Optional.of("creep") : Optional.empty();
  }

  public String shown(double value) {
    return isRate
        ? Figures.percent(value)
        : Figures.number(new BigDecimal(value, new MathContext(8)).stripTrailingZeros());
  }

  public Optional<String> warning() {
    return flag()
        .map(
            flag ->
                "The "
                    + metric
                    + " of "
                    + subject
                    + " in "
                    + name
                    + (flag.equals("jump")
                        ? " jumped from " + shown(points.get(points.size() - 2).value())
                        : " is creeping up, from "
                            + shown(points.get(Math.max(0, points.size() - 12)).value()))
                    + " to "
                    + shown(points.get(points.size() - 1).value())
                    + ".");
  }

  Json json() {
    return Json.object()
        .put("name", name)
        .put("subject", subject)
        .put("metric", metric)
        .put("flag", flag().orElse(null))
        .put(
            "points",
            Json.array(
                points,
                point ->
                    Json.object()
                        .put("run", point.run())
                        .put("time", point.time())
                        .put("value", point.value())));
  }

  private static double chance(Point point) {
    return Math.sqrt(point.value() * (1 - point.value()) / Math.max(1, point.rows()));
  }
}
