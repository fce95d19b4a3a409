package dev.assay.check.rule;

import dev.assay.check.Count;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.Text;
import dev.assay.series.Gaps;
import dev.assay.series.GroupLabels;
import dev.assay.series.Validity;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import dev.assay.yaml.Cron;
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
import java.util.function.Supplier;

/** The latest valid row, of each group, is recent. A time without a zone is read in the rule's. */
public record FreshnessRule(
    RuleSettings settings, SeriesKeys keys, Duration within, Optional<ZoneId> timezone)
    implements Rule {
  static Rule read(RuleSettings settings, YamlNode rule, RuleInputs inputs) {
    YamlNode node = rule.get("freshness");
    node.allowKeys("time", "within", "over", "by", "valid", "timezone");
    return new FreshnessRule(
        settings,
        SeriesKeys.read(node),
        SeriesKeys.span(node.oneOf(List.of("within", "over")).value()),
        node.find("timezone").map(name -> name.placing(() -> Cron.zone(name.text()))));
  }

  @Override
  public List<RuleTest> prepare(RuleScope scope) {
    Gaps gaps = new Gaps(scope.engine(), keys.axis(scope), keys.groups(scope));
    Table rows = settings.rowsOf(scope.rows());
    Validity validity = keys.validity(scope);
    ZoneId zone = timezone.or(scope.table().source()::zone).orElse(ZoneOffset.UTC);
    Supplier<TableTest.Result> run =
        () -> {
          Instant now = scope.job().now();
          // A time far ahead is a slip, and says nothing of freshness. A day allows for zones.
          Instant horizon = now.plus(Duration.ofDays(1));
          Optional<LocalDate> day = scope.job().session().givenRunDate();
          if (day.isPresent() && !day.get().equals(LocalDate.ofInstant(now, zone))) {
            // No hour is known for another day, so the table is fresh if it was at any hour of it.
            now = day.get().atStartOfDay(zone).toInstant().plusNanos(1);
            horizon =
                endOf(
                    day.get(), keys.axis(scope).type().is(Kind.TIMESTAMP) ? zone : ZoneOffset.UTC);
          }
          return judge(gaps.latest(rows, validity, horizon), now, zone);
        };
    return List.of(
        keys.marking(
            TableTest.of(settings, "freshness", List.of(gaps.scan(rows, validity)), run)
                .byTheClock(),
            scope));
  }

  private TableTest.Result judge(
      Map<GroupLabels, Optional<Object>> latest, Instant now, ZoneId zone) {
    List<Json> details = new ArrayList<>();
    List<Text> stale = new ArrayList<>();
    latest.forEach(
        (group, time) -> {
          Optional<Duration> age = time.map(found -> Duration.between(instant(found, zone), now));
          if (age.isPresent() && age.get().compareTo(within) <= 0) {
            return;
          }
          details.add(
              Json.object()
                  .put("group", group.json())
                  .put("latest", time.map(Values::text).orElse(null))
                  .put("age_seconds", age.map(Duration::toSeconds).orElse(null)));
          stale.add(
              group
                  .describe()
                  .plus(
                      age.map(old -> " is " + Figures.duration(old) + " old")
                          .orElse(" has no valid row up to today")));
        });
    Text sentence = Text.format("Older than {}: {}", Figures.duration(within), Text.list(stale, 3));
    Count.Unit unit = keys.by().isEmpty() ? Count.Unit.CONDITION : Count.Unit.GROUP;
    return TableTest.Result.whole(latest.size(), Faults.of(unit, sentence, stale, details));
  }

  /** A date covers its whole day. */
  private static Instant instant(Object time, ZoneId zone) {
    if (time instanceof LocalDate day) {
      return day.plusDays(1).atStartOfDay(zone).toInstant();
    }
    return time instanceof LocalDateTime civil ? civil.atZone(zone).toInstant() : (Instant) time;
  }

  private static Instant endOf(LocalDate day, ZoneId zone) {
    return instant(day, zone).minusNanos(1000);
  }
}
