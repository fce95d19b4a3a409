package dev.assay.recipe;

import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.yaml.Measure;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What one step did to the rows.
 *
 * @param step 0 for the reading of the source
 * @param changed for each column that it sets or maps, the cells that have another value now
 * @param nulled for each column, the cells that had a value and lost it
 * @param unmatched for a join, the rows that found no partner
 * @param groups the same counts for each value of the column that they are broken down by
 */
public record StepAccount(
    int step,
    String verb,
    String subject,
    Counts counts,
    Map<String, Long> changed,
    Map<String, Long> nulled,
    OptionalLong unmatched,
    Optional<BigDecimal> measureBefore,
    Optional<BigDecimal> measureAfter,
    Map<String, Counts> groups) {
  /** Rows into and out of a step, and those that it removed. */
  public record Counts(long rowsIn, long rowsOut, long filtered, long rejected) {
    public static final Counts NONE = new Counts(0, 0, 0, 0);

    public Counts plus(Counts other) {
      return new Counts(
          rowsIn + other.rowsIn,
          rowsOut + other.rowsOut,
          filtered + other.filtered,
          rejected + other.rejected);
    }

    Json addTo(Json json) {
      return json.put("rows_in", rowsIn)
          .put("rows_out", rowsOut)
          .put("filtered", filtered)
          .put("rejected", rejected);
    }
  }

  /** {@code by} is the column that the groups are values of. */
  Json json(String by) {
    Json json =
        counts
            .addTo(
                Json.object()
                    .put("step", step)
                    .put("verb", verb)
                    .put("subject", Json.of(Text.sql(subject))))
            .put("cells_changed", changed.values().stream().mapToLong(Long::longValue).sum())
            .put("changed", changed)
            .put("cells_nulled", nulled.values().stream().mapToLong(Long::longValue).sum())
            .put("nulled", nulled);
    unmatched.ifPresent(rows -> json.put("unmatched", rows));
    return json.putIfPresent("measure_before", measureBefore.map(Measure::text).orElse(null))
        .putIfPresent("measure_after", measureAfter.map(Measure::text).orElse(null))
        .putIfPresent(
            "groups",
            groups.isEmpty()
                ? null
                : Json.array(
                    groups.entrySet(),
                    group ->
                        group
                            .getValue()
                            .addTo(
                                Json.object()
                                    .put("group", Json.of(Text.cell(by, group.getKey()))))));
  }
}
