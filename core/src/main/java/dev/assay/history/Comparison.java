package dev.assay.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Report;
import dev.assay.report.TableColumn;
import dev.assay.report.Text;
import dev.assay.report.Tone;
import dev.assay.sql.tree.Schema;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Two tables or saved runs side by side.
 *
 * @param first and {@code second} are profiles, or verdicts, as JSON
 */
public record Comparison(
    String firstName, String secondName, Json first, Json second, Optional<RowChanges> rows)
    implements Report {
  /** A column that both have. {@code shift} runs from 0, for the same distribution, to 1. */
  public record Shared(String name, Json before, Json after, double shift) {}

  private static final double NOTABLE = 0.1;

  public List<String> added() {
    return only(second, first);
  }

  public List<String> removed() {
    return only(first, second);
  }

  public List<Shared> shared() {
    Map<String, Json> later = columns(second);
    return columns(first).entrySet().stream()
        .filter(column -> later.containsKey(column.getKey()))
        .map(
            column ->
                new Shared(
                    column.getValue().get("name").asText(),
                    column.getValue(),
                    requireNonNull(later.get(column.getKey())),
                    Shifts.between(column.getValue(), requireNonNull(later.get(column.getKey())))))
        .toList();
  }

  /** The same, without the values of columns that look like personal data. */
  public Comparison masked() {
    UnaryOperator<Json> mask =
        profile ->
            Json.object()
                .put("rows", profile.get("rows"))
                .put("rules", profile.get("rules"))
                .put(
                    "columns",
                    Json.array(
                        profile.get("columns").elements(),
                        column -> {
                          Json kept = Json.object();
                          column
                              .fields()
                              .forEach(
                                  (key, value) -> {
                                    if (!isPersonal(column.get("name").asText())
                                        || Set.of("name", "type", "missing", "distinct", "personal")
                                            .contains(key)) {
                                      kept.put(key, value);
                                    }
                                  });
                          return kept;
                        }));
    return new Comparison(
        firstName,
        secondName,
        mask.apply(first),
        mask.apply(second),
        rows.map(
            found ->
                found.key().stream().anyMatch(this::isPersonal) ? found.withoutExamples() : found));
  }

  @Override
  public Json json() {
    Json json =
        Json.object()
            .put("a", Json.object().put("name", firstName).put("rows", first.get("rows")))
            .put("b", Json.object().put("name", secondName).put("rows", second.get("rows")))
            .put("columns_added", added())
            .put("columns_removed", removed());
    json.put(
        "columns",
        Json.array(
            shared(),
            column -> {
              Json both =
                  Json.object()
                      .put("name", column.name())
                      .put("shift", Math.round(column.shift() * 1000) / 1000.0)
                      .put("shifted", column.shift() >= NOTABLE);
              Stream.of("type", "missing", "distinct", "min", "max", "mean", "sum")
                  .filter(key -> column.before().has(key) || column.after().has(key))
                  .forEach(
                      key ->
                          both.put(
                              key,
                              Json.object()
                                  .put("a", column.before().get(key))
                                  .put("b", column.after().get(key))));
              return both;
            }));
    if (first.has("rules")) {
      json.put(
          "rules",
          Json.array(
              failures().entrySet(),
              rule ->
                  Json.object()
                      .put("id", rule.getKey())
                      .put("a", rule.getValue().get(0))
                      .put("b", rule.getValue().get(1))));
    }
    rows.ifPresent(found -> found.addTo(json));
    return json;
  }

  @Override
  public Document document() {
    Document.Builder page =
        Document.builder()
            .title(firstName + " and " + secondName)
            .fact(
                "Rows",
                change(
                    Figures.count(first.get("rows").asLong()),
                    Figures.count(second.get("rows").asLong())));
    if (!added().isEmpty()) {
      page.fact("Columns added", Figures.list(added()));
    }
    if (!removed().isEmpty()) {
      page.fact("Columns removed", Figures.list(removed()));
    }
    rows.ifPresent(found -> found.addTo(page));
    if (!shared().isEmpty()) {
      page.heading("Columns")
          .table(
              TableColumn.cut("column"),
              TableColumn.whole("type"),
              TableColumn.whole("missing"),
              TableColumn.whole("distinct"),
              TableColumn.cut("median, or commonest"),
              TableColumn.whole("shift"));
    }
    for (Shared column : shared()) {
      page.row(
          column.name(),
          change(column.before().get("type").asText(), column.after().get("type").asText()),
          change(missing(column.before(), first), missing(column.after(), second)),
          change(
              Figures.count(column.before().get("distinct").asLong()),
              Figures.count(column.after().get("distinct").asLong())),
          change(typical(column.before()), typical(column.after())),
          Text.of(
              column.shift() >= NOTABLE ? Tone.WARNING : Tone.MUTED,
              Figures.percent(column.shift())));
    }
    if (!failures().isEmpty()) {
      page.heading("Failures").table(TableColumn.cut("rule"), TableColumn.whole("failed"));
    }
    failures()
        .forEach(
            (id, counts) ->
                page.row(id, change(Figures.count(counts.get(0)), Figures.count(counts.get(1)))));
    return page.build();
  }

  private boolean isPersonal(String column) {
    return Stream.of(first, second)
        .map(profile -> columns(profile).get(Schema.key(column)))
        .anyMatch(found -> found != null && found.get("personal").asBoolean());
  }

  private Map<String, List<Long>> failures() {
    Map<String, List<Long>> failures = new LinkedHashMap<>();
    for (int side = 0; side < 2; side++) {
      for (Json rule : (side == 0 ? first : second).get("rules").elements()) {
        failures
            .computeIfAbsent(rule.get("id").asText(), id -> Arrays.asList(0L, 0L))
            .set(side, rule.get("failed").asLong());
      }
    }
    return failures;
  }

  private static Text change(String before, String after) {
    return before.equals(after) ? Text.of(Tone.MUTED, before) : Text.of(before + " → " + after);
  }

  private static String missing(Json column, Json profile) {
    return Figures.percent(column.get("missing").asLong(), profile.get("rows").asLong());
  }

  private static String typical(Json column) {
    return requireNonNullElse(
        column.has("quantiles")
            ? column.get("quantiles").get("0.5").textOrNull()
            : column.get("top").get(0).get("value").textOrNull(),
        "");
  }

  private static List<String> only(Json profile, Json other) {
    return columns(profile).entrySet().stream()
        .filter(column -> !columns(other).containsKey(column.getKey()))
        .map(column -> column.getValue().get("name").asText())
        .toList();
  }

  private static Map<String, Json> columns(Json profile) {
    Map<String, Json> columns = new LinkedHashMap<>();
    profile
        .get("columns")
        .elements()
        .forEach(column -> columns.put(Schema.key(column.get("name").asText()), column));
    return columns;
  }
}
