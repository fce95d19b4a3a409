package dev.assay.check;

import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.series.Gaps;
import dev.assay.series.GroupKey;
import dev.assay.series.TimeAxis;
import dev.assay.series.Validity;
import dev.assay.source.ReadOptions;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Values;
import dev.assay.yaml.YamlNode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The latest valid row, of each group, is recent. A time without a zone is read in the rule's. */
record FreshnessRule(Terms terms, YamlNode node) implements Rule {
  FreshnessRule {
    node.allowKeys("time", "within", "over", "by", "valid", "timezone")
        .oneOf(List.of("within", "over"));
  }

  @Override
  public List<Probe> prepare(Scope scope) {
    SeriesKeys keys = new SeriesKeys(node);
    TimeAxis axis = keys.axis(scope);
    Gaps gaps = new Gaps(scope.job().engine(), axis, keys.by(scope));
    Table rows = terms.rowsOf(scope.rows());
    Validity validity = keys.validity(scope);
    Duration within = keys.span("within").or(() -> keys.span("over")).orElseThrow();
    ZoneId zone =
        node.find("timezone")
            .map(
                name ->
                    name.placing(
                        () ->
                            ReadOptions.of(Map.of("timezone", name.text()))
                                .timezone()
                                .orElseThrow()))
            .or(scope.table().source()::zone)
            .orElse(ZoneOffset.UTC);
    return List.of(
        new TableTest(
            terms,
            "freshness",
            List.of(gaps.scan(rows, validity)),
            () -> {
              // A time far ahead is a slip, and says nothing of freshness. A day allows for zones.
              Map<GroupKey, Optional<Object>> latest =
                  gaps.latest(rows, validity, scope.job().now().plus(Duration.ofDays(1)));
              List<Json> stale = new ArrayList<>();
              List<String> clauses = new ArrayList<>();
              latest.forEach(
                  (group, time) -> {
                    // A date covers its whole day.
                    Optional<Duration> age =
                        time.map(
                            found ->
                                Duration.between(
                                    found instanceof LocalDate day
                                        ? day.plusDays(1).atStartOfDay(zone).toInstant()
                                        : found instanceof LocalDateTime civil
                                            ? civil.atZone(zone).toInstant()
                                            : (Instant) found,
                                    scope.job().now()));
                    if (age.isPresent() && age.get().compareTo(within) <= 0) {
                      return;
                    }
                    stale.add(
                        Json.object()
                            .put("group", group.json())
                            .put("latest", time.map(Values::text).orElse(null))
                            .put("age_seconds", age.map(Duration::toSeconds).orElse(null)));
                    clauses.add(
                        group.describe()
                            + age.map(old -> " is " + Figures.duration(old) + " old")
                                .orElse(" has no valid row up to today"));
                  });
              return new Outcome(
                  latest.size(),
                  stale.size(),
                  "Older than " + Figures.duration(within) + ": " + Figures.list(clauses, 3),
                  stale,
                  Optional.empty());
            }));
  }
}
