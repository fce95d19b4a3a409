package dev.assay.studio.page;

import static java.util.stream.Collectors.joining;

import dev.assay.baseline.Band;
import dev.assay.history.Trend;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A figure over its runs and the band of what is usual, in a box of 300 by 80. */
public final class TrendChart {
  private final Trend trend;
  private final double low;
  private final double range;

  public TrendChart(Trend trend) {
    this.trend = trend;
    DoubleSummaryStatistics all =
        trend.points().stream()
            .flatMap(
                point ->
                    Stream.concat(
                        Stream.of(point.value()),
                        point.judgement().band().stream()
                            .flatMap(band -> Stream.of(band.low(), band.high()))))
            .filter(Double::isFinite)
            .mapToDouble(Double::doubleValue)
            .summaryStatistics();
    low = all.getMin();
    range = all.getMax() - low;
  }

  public long x(int point) {
    int last = trend.points().size() - 1;
    return last == 0 ? 150 : Math.round(6 + 288.0 * point / last);
  }

  public long y(double value) {
    return range <= 0 ? 40 : Math.round(74 - 66 * Math.max(0, Math.min(1, (value - low) / range)));
  }

  public String line() {
    return IntStream.range(0, trend.points().size())
        .mapToObj(i -> x(i) + "," + y(trend.points().get(i).value()))
        .collect(joining(" "));
  }

  /** Along the band's upper edge, and back along its lower one. */
  public String band() {
    Deque<String> outline = new ArrayDeque<>();
    for (int i = trend.points().size() - 1; i >= 0; i--) {
      Optional<Band> band = trend.points().get(i).judgement().band();
      for (long at : band.isPresent() ? List.of(x(i) + 4, x(i) - 4) : List.<Long>of()) {
        outline.addFirst(at + "," + y(band.get().high()));
        outline.addLast(at + "," + y(band.get().low()));
      }
    }
    return String.join(" ", outline);
  }

  public String usual(Trend.Point point) {
    return point
        .judgement()
        .band()
        .map(band -> "usual: " + trend.shown(band.low()) + " to " + trend.shown(band.high()))
        .orElse(trend.isJudged() ? "still learning what is usual" : "never flagged");
  }

  /** The sentence of each flag, the latest first. */
  public List<String> flags() {
    List<String> flags = new ArrayList<>();
    trend.points().forEach(point -> trend.warning(point).ifPresent(flag -> flags.add(0, flag)));
    return flags;
  }
}
