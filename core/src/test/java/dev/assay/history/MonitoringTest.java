package dev.assay.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Assay;
import dev.assay.check.Reason;
import dev.assay.check.Verdict;
import dev.assay.project.BuildOptions;
import dev.assay.session.Settings;
import dev.assay.source.SourceSpec;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import dev.assay.testing.Shared;
import dev.assay.workspace.DatedNames;
import dev.assay.workspace.SavedRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Drift and history over many days, each of which is a run of its own. */
class MonitoringTest extends InFolder {
  private static final LocalDate FIRST = LocalDate.of(2026, 3, 2);

  @BeforeEach
  void keepHistory() {
    assay.init(folder);
  }

  private <T> T with(UnaryOperator<Settings> settings, Function<Assay, T> work) {
    try (Assay other = Assay.open(settings.apply(new Settings().directory(folder)))) {
      return work.apply(other);
    }
  }

  private Verdict checkOn(LocalDate day, String body) {
    Path file = write("c.checks.yaml", "assay: 1\nsource: t.csv\n" + body + "\n");
    return with(settings -> settings.runDate(day), other -> other.check(file));
  }

  private Verdict drift(int day, int rows, String options) {
    write("t.csv", table(day, rows, 0));
    return checkOn(
        FIRST.plusDays(day), "key: [id]\nrules: [{name: usual, drift: {" + options + "}}]");
  }

  private static String table(int day, int rows, int missing) {
    return Fixtures.csv("id,note", rows, i -> day * 10_000 + i + (i < missing ? "," : ",x"));
  }

  private Trend missingNotes(String name) {
    return assay.history(Optional.of(name), Optional.of("note")).trends().get(0);
  }

  @Test
  void driftLearnsThenAlarmsAndHistoryAgrees() {
    for (int day = 0; day < 7; day++) {
      Verdict learning = drift(day, 200 + day, "");
      assertThat(learning.isFit()).isTrue();
      assertThat(learning.remarks())
          .singleElement()
          .asString()
          .contains("still learning", day + " of the 7");
    }
    assertThat(drift(7, 199, "").rules())
        .map(Verdict.RuleResult::status)
        .containsOnly(Verdict.Status.PASSED);
    for (int look = 0; look < 4; look++) {
      assertThat(drift(8, 120, "").reasons())
          .map(Reason::message)
          .containsExactly("The table has drifted: rows is 120, where 201 is usual.");
    }

    History history = assay.history(Optional.of("c.checks.yaml"), Optional.empty());
    assertThat(history.flags())
        .containsExactly(
            "The number of rows in c.checks.yaml fell from an expected 201 to 120 on 2026-03-10.");
    assertThat(history.trends().get(0).points()).hasSize(9);
    assertThat(history.trends().get(0).last().judgement().band().orElseThrow().low())
        .isBetween(170.0, 195.0);
    // A day of a backfill knows nothing of the days after it.
    assertThat(drift(-1, 120, "").remarks()).singleElement().asString().contains("0 of the 7");
  }

  @Test
  void aThresholdHoldsFromTheSecondRunAndNeverMoves() {
    drift(0, 100, "rows: 10%");

    assertThat(drift(1, 110, "rows: 10%").isFit()).isTrue();
    for (int day = 2; day < 7; day++) {
      assertThat(drift(day, 125, "rows: 10%").isFit()).isFalse();
    }
  }

  @Test
  void aRecipesChecksLearnFromItsRuns() {
    write("c.checks.yaml", "{assay: 1, key: [id], rules: [{name: usual, drift: {rows: 10%}}]}");
    Path recipe =
        write(
            "r.recipe.yaml",
            "{assay: 1, source: t.csv, steps: [], checks: c.checks.yaml, destination: out.csv}");
    write("t.csv", table(0, 100, 0));
    assay.run(recipe);
    write("t.csv", table(1, 50, 0));

    Assertions.assertThatThrownBy(() -> assay.run(recipe))
        .hasMessageContaining("rows is 50, where 100 is usual");
  }

  @Test
  void datedFilesAreOneFeedAndASecondLookKeepsItsFlag() {
    profileOf("feed-2026-12-03.csv", table(3, 100, 45));
    profileOf("feed-2026-12-01.csv", table(1, 100, 0));
    profileOf("feed-2026-12-02.csv", table(2, 100, 10));
    profileOf("feed-2026-12-03.csv", table(3, 100, 45));
    profileOf("feed-2026-12-04.csv", table(3, 100, 45));

    for (String name : List.of("feed", "feed-*.csv", "feed-2026-12-01.csv")) {
      assertThat(missingNotes(name).points())
          .map(Trend.Point::value)
          .containsExactly(0.0, 0.1, 0.45);
      assertThat(missingNotes(name).warning())
          .contains("The missing rate of note in feed-*.csv jumped from 5% to 45% on 2026-12-03.");
    }
    assertThat(assay.savedRuns().prune(Optional.of("feed-2026-12-01.csv"), Optional.empty(), 0))
        .isEqualTo(1);
  }

  @Test
  void aUserCanNameAFeedAndEachParameterMakesItsOwn() {
    for (String name : List.of("monday.csv", "export (2).csv")) {
      write(name, table(name.length(), 10, 0));
      with(settings -> settings.feed("till"), other -> other.profile(name));
    }
    Path file =
        write(
            "c.checks.yaml",
            "{assay: 1, source: monday.csv, rules: [{name: r, expect: note != @city}]}");
    for (String city : List.of("York", "Hull")) {
      with(settings -> settings.parameter("city", city), other -> other.check(file));
    }

    assertThat(missingNotes("till").points()).hasSize(2);
    assertThat(assay.savedRuns().feeds())
        .containsExactly("c.checks.yaml (city=Hull)", "c.checks.yaml (city=York)", "till");
  }

  @ParameterizedTest
  @CsvSource({
    "feed_20261201.csv, feed_*.csv, 2026-12-01",
    "in/dt=2026-12-01/part.csv, in/dt=*/part.csv, 2026-12-01",
    "in/2026/12/01/a.csv, in/*/a.csv, 2026-12-01",
    "feed-2026-12-01T0630.csv.gz, feed-*.csv.gz, 2026-12-01",
    "Umsatz 01.12.2026.xlsx, Umsatz *.xlsx,",
    "sales-2026-12.csv, sales-*.csv,",
    "store-2031.csv, store-2031.csv,",
    "order-120261201.csv, order-120261201.csv,"
  })
  void aDateInANameGivesTheFeedAndTheDay(String name, String feed, LocalDate day) {
    assertThat(DatedNames.feedOf(name)).isEqualTo(feed);
    assertThat(DatedNames.dayOf(name)).isEqualTo(Optional.ofNullable(day));
  }

  @Test
  void theRunDateMovesFreshnessAndDecisions() {
    write("t.csv", "day,n\n2026-03-01,-1\n2026-03-05,1\n");
    String body =
        "rules: [{name: fresh, freshness: {within: 1d}}, {name: positive, expect: n > 0}]\n"
            + "decisions: [{finding: positive, why: x, until: 2026-03-04}]";

    assertThat(IntStream.rangeClosed(1, 7))
        .map(
            day ->
                checkOn(LocalDate.of(2026, 3, day), body).reasons().stream()
                    .map(Reason::id)
                    .toList()
                    .toString())
        .containsExactly(
            "[]", "[]", "[fresh]", "[fresh]", "[positive]", "[positive]", "[positive, fresh]");
  }

  @Test
  void aRealShopsOrdinaryDaysRarelyAlarm() throws IOException {
    Path days = Shared.file("data/tables/retail");
    Path file =
        write(
            "c.checks.yaml",
            "{assay: 1, rules: [{name: usual, drift: {}}, {name: some, table: COUNT(*) > 0}]}");
    try (Stream<Path> files = Files.list(days)) {
      List<Boolean> fit =
          files
              .sorted()
              .map(
                  day ->
                      assay.check(file, Optional.of(SourceSpec.of(day)), Optional.empty()).isFit())
              .toList();
      assertThat(Collections.frequency(fit, false)).isLessThanOrEqualTo(fit.size() / 10);
    }
  }

  @Test
  void aBuildsParameterMakesFeedsOnlyOfTheFilesThatUseIt() {
    write("t.csv", "id,land\n1,DE\n2,FR\n");
    write("all.checks.yaml", "{assay: 1, source: t.csv, key: [id]}");
    write("all.recipe.yaml", "{assay: 1, source: t.csv, destination: all.csv}");
    write("place.recipe.yaml", "{assay: 1, source: t.csv, destination: 'out-${LAND}.csv'}");
    write(
        "step.recipe.yaml",
        "{assay: 1, source: t.csv, steps: [{filter: land = @land}], destination: step.csv}");
    write("later.checks.yaml", "{assay: 1, source: step.csv, key: [id]}");
    write(
        "rule.checks.yaml", "{assay: 1, rules: [{name: some, table: COUNTIF(land = @land) > 0}]}");
    write(
        "audited.recipe.yaml",
        "{assay: 1, source: t.csv, checks: rule.checks.yaml, destination: audited.csv}");
    for (String land : List.of("DE", "FR")) {
      with(
          settings -> settings.parameter("land", land),
          other -> other.build(folder, BuildOptions.DEFAULT.rebuildingAll()));
    }
    assertThat(assay.history(Optional.empty(), Optional.empty()).runs())
        .extracting(SavedRun::feed)
        .containsOnly(
            "all.checks.yaml",
            "all.recipe.yaml",
            "place.recipe.yaml (land=DE)",
            "place.recipe.yaml (land=FR)",
            "step.recipe.yaml (land=DE)",
            "step.recipe.yaml (land=FR)",
            "later.checks.yaml (land=DE)",
            "later.checks.yaml (land=FR)",
            "audited.recipe.yaml (land=DE)",
            "audited.recipe.yaml (land=FR)");
  }
}
