package dev.assay.series;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.profile.finding.Finding;
import dev.assay.profile.finding.FindingKind;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlaceholderTest extends InFolder {
  /** A reading each hour, and this text in place of those of hours 31 to 49. */
  private GapReport gaps(String names, String outage, IntFunction<Object> reading) {
    write(
        "t.csv",
        Fixtures.csv(
            names,
            100,
            i ->
                LocalDateTime.of(2026, 1, 1, 0, 0).plusHours(i)
                    + ":00,"
                    + (i > 30 && i < 50 ? outage : reading.apply(i))));
    return assay.gaps(assay.source("t.csv"), GapFinder.Options.DEFAULT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-9999", "-999.9", "-9999.00", "-200", "99999", "-32768"})
  void aPlaceholderHidesNoOutage(String placeholder) {
    GapReport report = gaps("t,v", placeholder, i -> 20 + i % 17);
    assertThat(report.gaps()).map(Gap::length).containsExactly(Duration.ofHours(20));
    assertThat(report.placeholders())
        .containsExactly(new Placeholder("v", Double.parseDouble(placeholder)));
    assertThat(assay.profile("t.csv").findings())
        .filteredOn(finding -> finding.kind() == FindingKind.GAPS)
        .map(Finding::rows)
        .containsExactly(19L);
  }

  @Test
  void aColumnOfTextMayHoldOneToo() {
    assertThat(gaps("reading0,t", "-9999", i -> i == 70 ? "error" : i % 7).gaps())
        .map(Gap::length)
        .containsExactly(Duration.ofHours(20), Duration.ofHours(2));
  }

  @Test
  void ninesAmongTheirLikeAreReadings() {
    assertThat(gaps("t,pressure", "999", i -> 960 + i % 30).gaps()).isEmpty();
    assertThat(gaps("t,balance", "-9999", i -> -9000 + i * 100).gaps()).isEmpty();
  }
}
