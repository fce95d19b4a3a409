package dev.assay.check.rule;

import dev.assay.baseline.Judgement;
import dev.assay.baseline.Metric;
import dev.assay.report.Json;
import java.util.Locale;

/**
 * One figure of a drift rule, and what the saved runs make of it.
 *
 * @param column empty for the number of rows
 * @param error how far chance alone moves it
 * @param fixed whether the rule gives its threshold, in place of a learnt one
 */
public record DriftMeasure(
    Metric metric, String column, double value, double error, Judgement judgement, boolean fixed) {
  /** The rule's key for a metric. */
  static String key(Metric metric) {
    return metric.name().toLowerCase(Locale.ROOT);
  }

  /** Such as "missing rate of plan is 45%, where 1.5% is usual". */
  String describe() {
    String subject = metric.label() + (column.isEmpty() ? "" : " of " + column);
    return judgement.state() == Judgement.State.CREEP
        ? subject + " " + judgement.change(metric, value)
        : subject
            + " is "
            + metric.shown(value)
            + ", where "
            + metric.shown(judgement.from())
            + " is usual";
  }

  public Json json() {
    Json json =
        Json.object()
            .put("metric", key(metric) + (column.isEmpty() ? "" : ":" + column))
            .put("value", value);
    judgement.band().ifPresent(band -> band.addTo(json));
    return json.put("learning", judgement.band().isEmpty()).put("drifted", judgement.isFlagged());
  }
}
