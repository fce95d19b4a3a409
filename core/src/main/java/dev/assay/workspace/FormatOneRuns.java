package dev.assay.workspace;

import dev.assay.baseline.Metric;
import dev.assay.error.AssayException;
import dev.assay.report.Json;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Format 1 kept only each command's JSON. This reads that, once, into records. */
final class FormatOneRuns {
  private FormatOneRuns() {}

  static void migrate(Workspace workspace) {
    for (List<String> row : workspace.execute("SELECT id, kind, name, started FROM runs")) {
      String id = row.get(0);
      String result = workspace.execute("SELECT result FROM runs WHERE id = ?", id).get(0).get(0);
      boolean ofASource = row.get(1).equals("profile");
      LocalDate started =
          LocalDate.ofInstant(
              Instant.ofEpochMilli(Long.parseLong(row.get(3))), ZoneId.systemDefault());
      workspace.execute(
          "UPDATE runs SET feed = ?, day = ?, data = ?, record = ? WHERE id = ?",
          ofASource ? DatedNames.feedOf(row.get(2)) : row.get(2),
          (ofASource ? DatedNames.dayOf(row.get(2)).orElse(started) : started).toString(),
          // The data was not noted, so only an equal result shows that it was the same.
          UUID.nameUUIDFromBytes(result.getBytes(StandardCharsets.UTF_8)).toString(),
          RunRecordJson.write(recordOrFailure(row.get(1), result)).toString(),
          id);
    }
  }

  /** One damaged row must not shut the user out of the whole workspace. Its text stays. */
  private static RunRecord recordOrFailure(String kind, String result) {
    try {
      return record(kind, Json.parse(result));
    } catch (AssayException | IllegalArgumentException | ArithmeticException e) {
      return new RunRecord.Failed("The saved result cannot be read.", List.of());
    }
  }

  private static RunRecord record(String kind, Json result) {
    if (result.has("error")) {
      return new RunRecord.Failed(result.get("error").asText(), List.of());
    }
    if (kind.equals("profile")) {
      return new RunRecord.Profiled(
          result.get("rows").asLong(),
          result.get("findings").size(),
          RunRecordJson.list(result.get("columns"), FormatOneRuns::column));
    }
    if (kind.equals("check")) {
      Json measure = result.get("measure");
      return new RunRecord.Checked(
          result.get("rows").asLong(),
          result.get("reasons").size(),
          RunRecordJson.text(measure.get("name"))
              .map(name -> new RunRecord.Sum(name, measure.get("total").asDecimal())),
          RunRecordJson.list(result.get("rules"), FormatOneRuns::rule));
    }
    List<String> written =
        Stream.of(result.get("destination").get("name"), result.get("rejects"))
            .filter(Json::isText)
            .map(Json::asText)
            .toList();
    boolean replaced =
        List.of(Json.of("replace"), Json.of("view"))
            .contains(result.get("destination").get("mode"));
    return new RunRecord.Ran(
        result.get("rows_in").asLong(),
        result.get("rows_out").asLong(),
        result.get("rows_rejected").asLong(),
        RunRecordJson.list(result.get("steps"), RunRecordJson::step),
        result.get("sql").asText(),
        RunRecordJson.list(result.get("checks").get("rules"), FormatOneRuns::rule),
        written,
        replaced ? List.of() : written);
  }

  private static ColumnRecord column(Json json) {
    double deviation =
        json.get("deviation").isNull() ? 0 : RunRecordJson.real(json.get("deviation"));
    return new ColumnRecord(
        json.get("name").asText(),
        json.get("type").asText(),
        json.get("main_kind").asText(),
        json.get("missing").asLong(),
        json.get("distinct").asLong(),
        json.get("kinds").fields().values().stream().mapToLong(Json::asLong).sum(),
        RunRecordJson.text(json.get("min")),
        RunRecordJson.text(json.get("max")),
        RunRecordJson.text(json.get("sum"))
            .map(
                sum -> new ColumnRecord.Sums(sum, RunRecordJson.real(json.get("mean")), deviation)),
        json.get("quantiles").fields().entrySet().stream()
            .map(
                each ->
                    new ColumnRecord.Point(
                        Double.parseDouble(each.getKey()), each.getValue().asText()))
            .toList(),
        RunRecordJson.list(
            json.get("top"),
            each ->
                new ColumnRecord.Common(each.get("value").asText(), each.get("count").asLong())));
  }

  private static RuleRecord rule(Json json) {
    return new RuleRecord(
        json.get("id").asText(),
        json.get("tested").asLong(),
        json.get("failed").asLong(),
        json.has("metrics") && Set.of("failed", "warned").contains(json.get("status").asText()),
        RunRecordJson.list(json.get("metrics"), FormatOneRuns::measured));
  }

  /** Its name is {@code rows}, {@code missing:COLUMN} or {@code mean:COLUMN}. */
  private static RuleRecord.Measured measured(Json json) {
    String[] name = json.get("metric").asText().split(":", 2);
    return new RuleRecord.Measured(
        Metric.valueOf(name[0].toUpperCase(Locale.ROOT)),
        name.length == 1 ? "" : name[1],
        json.get("value").asDouble(),
        0);
  }
}
