package dev.assay.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.series.GapFinder;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RulesOfTimeTest extends InFolder {
  private static final LocalDateTime MONDAY = LocalDateTime.of(2026, 1, 5, 0, 0);

  private Verdict check(String options, String rest) {
    return assay.check(
        write(
            "c.yaml",
            "{assay: 1, source: {path: t.csv" + options + "}, purpose: p, " + rest + "}"));
  }

  private List<String> gaps(String... by) {
    return assay
        .gaps(
            assay.source("t.csv"),
            new GapFinder.Options(
                Optional.empty(), Optional.empty(), List.of(by), Optional.empty()))
        .gaps()
        .stream()
        .map(gap -> gap.group().labels() + " " + gap.from() + " " + gap.to())
        .toList();
  }

  @Test
  void anOutageCountsWhenItIsMostOfTheTable() {
    write(
        "t.csv",
        Fixtures.csv(
            "at_time,volts", 200, i -> MONDAY.plusHours(i) + ":00," + (i < 73 ? "230" : "?")));

    assertThat(gaps()).containsExactly("[] 2026-01-08T00:00 2026-01-13T07:00");
  }

  @Test
  void anOptionalNumberIsNoOutage() {
    write(
        "t.csv",
        Fixtures.csv(
            "at_time,discount", 200, i -> MONDAY.plusHours(i) + ":00," + (i % 3 == 0 ? "5" : "")));

    assertThat(gaps()).isEmpty();
  }

  @Test
  void eachGroupKeepsItsOwnCadence() {
    write(
        "t.csv",
        Fixtures.csv(
            "s,at_time",
            601,
            i ->
                i == 100
                    ? ""
                    : "a,"
                        + MONDAY.plusMinutes(i)
                        + ":00"
                        + (i % 15 == 0 && i != 300 ? "\nb," + MONDAY.plusMinutes(i) + ":00" : "")));

    assertThat(gaps("s"))
        .containsExactly(
            "[a] 2026-01-05T01:39 2026-01-05T01:41", "[b] 2026-01-05T04:45 2026-01-05T05:15");
  }

  @Test
  void monthsNeedNoDay() {
    write(
        "t.csv",
        Fixtures.csv(
            "month,v", 20, i -> i == 13 ? "" : YearMonth.of(2023, 1).plusMonths(i) + ",1"));

    assertThat(gaps()).containsExactly("[] 2024-01-01 2024-03-01");
  }

  @Test
  void clocksGoingBackLeaveNoGap() {
    ZonedDateTime start = ZonedDateTime.of(2026, 10, 20, 0, 0, 0, 0, ZoneId.of("Europe/Berlin"));
    write(
        "t.csv",
        Fixtures.csv("at_time,v", 240, i -> start.plusHours(i).toLocalDateTime() + ":00,1"));
    assertThat(check(", timezone: Europe/Berlin", "rules: [{name: r, gaps: {}}]").isFit()).isTrue();

    write(
        "t.csv",
        Fixtures.csv(
            "at_time,v",
            20,
            i -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(start.plusDays(i)) + ",1"));
    assertThat(check("", "rules: [{name: r, gaps: {over: 1d}}]").isFit()).isTrue();
  }

  @Test
  void daysAreThoseOfTheSourcesZone() {
    write("t.csv", "at_time,amount\n2025-12-31 22:00:00,40\n2026-01-31 23:30:00,10\n");

    assertThat(
            check(
                    ", timezone: America/New_York",
                    "measure: {sum: amount}, columns: {at_time: {between: [2026-01-01, 2026-01-31]}}")
                .json()
                .get("reasons")
                .get(0)
                .get("amount")
                .asText())
        .isEqualTo("40.00");
  }

  @Test
  void aDateInTheFutureIsNotFresh() {
    write("t.csv", "day,v\n2020-01-01,1\n2999-01-01,1\n");

    assertThat(check("", "rules: [{name: r, freshness: {within: 1d}}]").isFit()).isFalse();
  }

  @Test
  void aLongSilenceIsAtFaultAndADecisionCoversOnlyItsDays() {
    write(
        "t.csv",
        Fixtures.csv(
            "shop,day",
            56 * 80,
            i ->
                i % 2 == 1 && i / 80 >= 21
                    ? ""
                    : "ab".charAt(i % 2) + "," + MONDAY.toLocalDate().plusDays(i / 80)));

    Verdict verdict =
        check(
            "",
            "rules: [{name: r, volume: {by: [shop]}}], decisions: [{finding: r, why: shut, accept: \"shop = 'b' AND day < '2026-02-01'\"}]");

    assertThat(verdict.accepted().get(0).details()).hasSize(6);
    assertThat(verdict.reasons().get(0).details())
        .hasSize(29)
        .allMatch(fault -> fault.get("rows").asLong() == 0);
  }

  @Test
  void retryingNeverMakesDriftUsual() {
    assay.session().folder().requireWorkspace();
    String rules = "key: [id], rules: [{name: r, drift: {}}]";
    write("t.csv", Fixtures.csv("id,v", 100, i -> i + ",1"));
    check("", rules);
    write("t.csv", Fixtures.csv("id,v", 100, i -> i + (i % 2 == 0 ? ",1" : ",")));

    assertThat(Stream.generate(() -> check("", rules).isFit()).limit(9)).containsOnly(false);
  }

  @Test
  void aStatedLimitIsTheSameAtTheEndsAsBetweenRows() {
    // B begins 3 days late, skips from the 4th to the 7th, and ends 3 days early.
    write(
        "t.csv",
        Fixtures.csv("day,shop", 10, i -> "2026-01-%02d,A".formatted(i + 1))
            + "2026-01-04,B\n2026-01-07,B\n");
    String rule = "rules: [{name: g, gaps: {time: day, by: [shop], over: %s}}]";

    assertThat(check("", rule.formatted("3d")).reasons()).isEmpty();
    assertThat(check("", rule.formatted("2d")).reasons())
        .map(Reason::extent)
        .containsExactly("3 gaps");
  }

  @Test
  void aPeriodLongerThanADayIsNamed() {
    write(
        "t.csv",
        Fixtures.csv(
            "day,n",
            1200,
            i -> "2025-%02d-%02d,%d".formatted(i < 1100 ? 1 + i % 11 : 6, 1 + i % 28, i)));

    assertThat(
            check("", "rules: [{name: v, volume: {time: day, per: month}}]")
                .reasons()
                .get(0)
                .message())
        .contains("200 rows in the month from 2025-06-01");
  }
}
