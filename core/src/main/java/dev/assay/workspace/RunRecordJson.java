package dev.assay.workspace;

import dev.assay.baseline.Metric;
import dev.assay.error.AssayException;
import dev.assay.report.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The stored form of a {@link RunRecord}. It is no command's output, and changes with its version.
 */
final class RunRecordJson {
  private static final int VERSION = 1;

  private RunRecordJson() {}

  static Json write(RunRecord record) {
    Json json = Json.object().put("version", VERSION);
    if (record instanceof RunRecord.Profiled profile) {
      json.put("of", "profile").put("rows", profile.rows()).put("findings", profile.findings());
      json.put("columns", Json.array(profile.columns(), RunRecordJson::write));
    } else if (record instanceof RunRecord.Checked check) {
      json.put("of", "check").put("rows", check.rows()).put("reasons", check.reasons());
      check.measure().ifPresent(sum -> json.put("measure", sum.name()).put("total", sum.total()));
    } else if (record instanceof RunRecord.Ran run) {
      json.put("of", "run").put("rows_in", run.rows()).put("rows_out", run.rowsOut());
      json.put("rows_rejected", run.rowsRejected())
          .put("sql", run.sql())
          .put("written", run.written())
          .put("added_to", run.addedTo());
      json.put("steps", Json.array(run.steps(), RunRecordJson::write));
    } else {
      json.put("of", "failure").put("error", record.summary());
    }
    return json.put("rules", Json.array(record.rules(), RunRecordJson::write));
  }

  static RunRecord read(Json json) {
    if (json.get("version").asLong() > VERSION) {
      throw new AssayException(
          "A run in this workspace was saved by a later Assay. Upgrade Assay.");
    }
    List<RuleRecord> rules = list(json.get("rules"), RunRecordJson::rule);
    return switch (json.get("of").asText()) {
      case "profile" ->
          new RunRecord.Profiled(
              json.get("rows").asLong(),
              json.get("findings").asLong(),
              list(json.get("columns"), RunRecordJson::column));
      case "check" ->
          new RunRecord.Checked(
              json.get("rows").asLong(),
              json.get("reasons").asLong(),
              text(json.get("measure"))
                  .map(name -> new RunRecord.Sum(name, json.get("total").asDecimal())),
              rules);
      case "run" ->
          new RunRecord.Ran(
              json.get("rows_in").asLong(),
              json.get("rows_out").asLong(),
              json.get("rows_rejected").asLong(),
              list(json.get("steps"), RunRecordJson::step),
              json.get("sql").asText(),
              rules,
              list(json.get("written"), Json::asText),
              list(json.get("added_to"), Json::asText));
      default -> new RunRecord.Failed(json.get("error").asText(), rules);
    };
  }

  private static Json write(ColumnRecord column) {
    Json json = Json.object().put("name", column.name()).put("type", column.type());
    json.put("kind", column.kind()).put("missing", column.missing());
    json.put("distinct", column.distinct()).put("filled", column.filled());
    json.putIfPresent("min", column.min()).putIfPresent("max", column.max());
    column
        .numbers()
        .ifPresent(
            sums ->
                json.put("sum", sums.sum())
                    .put("mean", sums.mean())
                    .put("deviation", sums.deviation()));
    return json.put(
            "quantiles",
            Json.array(column.quantiles(), each -> List.of(each.share(), each.value())))
        .put("top", Json.array(column.top(), each -> List.of(each.value(), each.rows())));
  }

  private static ColumnRecord column(Json json) {
    return new ColumnRecord(
        json.get("name").asText(),
        json.get("type").asText(),
        json.get("kind").asText(),
        json.get("missing").asLong(),
        json.get("distinct").asLong(),
        json.get("filled").asLong(),
        text(json.get("min")),
        text(json.get("max")),
        text(json.get("sum"))
            .map(
                sum ->
                    new ColumnRecord.Sums(
                        sum, real(json.get("mean")), real(json.get("deviation")))),
        list(
            json.get("quantiles"),
            pair -> new ColumnRecord.Point(pair.get(0).asDouble(), pair.get(1).asText())),
        list(
            json.get("top"),
            pair -> new ColumnRecord.Common(pair.get(0).asText(), pair.get(1).asLong())));
  }

  private static Json write(RuleRecord rule) {
    return Json.object()
        .put("id", rule.id())
        .put("tested", rule.tested())
        .put("failed", rule.failed())
        .put("broke_a_threshold", rule.brokeAThreshold())
        .put(
            "measures",
            Json.array(
                rule.measures(),
                each -> List.of(each.metric().name(), each.column(), each.value(), each.error())));
  }

  private static RuleRecord rule(Json json) {
    return new RuleRecord(
        json.get("id").asText(),
        json.get("tested").asLong(),
        json.get("failed").asLong(),
        json.get("broke_a_threshold").asBoolean(),
        list(
            json.get("measures"),
            each ->
                new RuleRecord.Measured(
                    Metric.valueOf(each.get(0).asText()),
                    each.get(1).asText(),
                    real(each.get(2)),
                    real(each.get(3)))));
  }

  private static Json write(RunRecord.StepCounts step) {
    return Json.object()
        .put("verb", step.verb())
        .put("subject", step.subject())
        .put("rows_in", step.rowsIn())
        .put("rows_out", step.rowsOut())
        .put("filtered", step.filtered())
        .put("rejected", step.rejected())
        .put("cells_nulled", step.cellsNulled());
  }

  static RunRecord.StepCounts step(Json json) {
    return new RunRecord.StepCounts(
        json.get("verb").asText(),
        json.get("subject").asText(),
        json.get("rows_in").asLong(),
        json.get("rows_out").asLong(),
        json.get("filtered").asLong(),
        json.get("rejected").asLong(),
        json.get("cells_nulled").asLong());
  }

  static <T> List<T> list(Json array, Function<Json, T> read) {
    return array.elements().stream().map(read).toList();
  }

  static Optional<String> text(Json json) {
    return Optional.ofNullable(json.textOrNull());
  }

  /** JSON has no number that is not finite, so such a one was stored as text. */
  static double real(Json json) {
    try {
      return json.asDouble();
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
