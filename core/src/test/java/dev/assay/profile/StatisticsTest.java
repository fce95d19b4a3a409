package dev.assay.profile;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.assay.profile.measure.Counted;
import dev.assay.profile.measure.Summary;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A profile's figures against the same figures worked out the plain way, with few values and with
 * many.
 */
class StatisticsTest extends InFolder {
  @ParameterizedTest
  @CsvSource({
    "1, 30, 8",
    "2, 500, 100000",
    "3, 20000, 50",
    "4, 20000, 10000000",
    "5, 70000, 10000000"
  })
  void numbersAreExact(int seed, int rows, int spread) {
    Random random = new Random(seed);
    List<String> cells =
        Stream.generate(
                () ->
                    random.nextInt(20) == 0
                        ? List.of("", " ", "N/A").get(random.nextInt(3))
                        : BigDecimal.valueOf(random.nextInt(spread) - spread / 4, 2)
                            .toPlainString())
            .limit(rows)
            .toList();
    List<BigDecimal> values =
        cells.stream().filter(cell -> cell.contains(".")).map(BigDecimal::new).sorted().toList();
    Profile profile = profileOf("t.csv", Fixtures.csv("k,v", rows, i -> "k," + cells.get(i)));
    ColumnProfile column = profile.column("v");
    Summary summary = column.summary().orElseThrow();
    Summary.Totals totals = summary.totals().orElseThrow();
    assertThat(List.of(column.empty(), column.blank(), column.nullText()))
        .map(Long::intValue)
        .isEqualTo(
            Stream.of("", " ", "N/A").map(text -> Collections.frequency(cells, text)).toList());
    assertThat(column.distinct()).isEqualTo(Set.copyOf(values).size());
    assertThat(profile.duplicateRows()).isEqualTo(rows - Set.copyOf(cells).size());
    assertThat(new BigDecimal(totals.sum()))
        .isEqualByComparingTo(values.stream().reduce(BigDecimal.ZERO, BigDecimal::add));
    assertThat(totals.negatives())
        .isEqualTo(values.stream().filter(value -> value.signum() < 0).count());
    summary
        .quantiles()
        .forEach(
            quantile ->
                assertThat(new BigDecimal(quantile.value()))
                    .as(quantile.toString())
                    .isEqualByComparingTo(
                        values.get(
                            BigDecimal.valueOf(quantile.share())
                                    .multiply(BigDecimal.valueOf(values.size()))
                                    .setScale(0, RoundingMode.CEILING)
                                    .intValue()
                                - 1)));
    double mean = values.stream().mapToDouble(BigDecimal::doubleValue).average().orElseThrow();
    assertThat(totals.deviation().orElseThrow())
        .isCloseTo(
            Math.sqrt(
                values.stream().mapToDouble(value -> Math.pow(value.doubleValue() - mean, 2)).sum()
                    / (values.size() - 1)),
            Percentage.withPercentage(1e-6));
    long below = 0;
    for (Summary.Bin bin : summary.histogram()) {
      assertThat(below)
          .isEqualTo(
              values.stream()
                  .filter(value -> value.compareTo(new BigDecimal(bin.from())) < 0)
                  .count());
      below += bin.count();
    }
    assertThat(below).isEqualTo(values.size());
  }

  @ParameterizedTest
  @CsvSource({"1, 200", "2, 40000", "3, 120000"})
  void textsAreExact(int seed, int rows) {
    Random random = new Random(seed);
    List<String> cells =
        Stream.generate(
                () ->
                    random
                        .ints(1 + random.nextInt(9), 0, 12)
                        .mapToObj(i -> "abcЖжQR019-_".substring(i, i + 1))
                        .collect(joining("", "x", "")))
            .limit(rows)
            .toList();
    ColumnProfile column =
        profileOf("t.csv", Fixtures.csv("k,v", rows, i -> i + "," + cells.get(i))).column("v");
    Map<String, Long> counts =
        cells.stream().collect(Collectors.groupingBy(cell -> cell, Collectors.counting()));
    Map<String, Long> patterns =
        cells.stream()
            .collect(
                Collectors.groupingBy(
                    cell ->
                        cell.replaceAll("\\p{Ll}", "a")
                            .replaceAll("\\p{Lu}", "A")
                            .replaceAll("\\d", "9"),
                    Collectors.counting()));
    assertThat(column.distinct()).isEqualTo(counts.size());
    assertThat(column.top())
        .allMatch(top -> top.count() == counts.get(top.value()))
        .first()
        .extracting(Counted::count)
        .isEqualTo(Collections.max(counts.values()));
    assertThat(column.patterns())
        .allMatch(top -> top.count() == patterns.get(top.value()))
        .first()
        .extracting(Counted::count)
        .isEqualTo(Collections.max(patterns.values()));
    assertThat(column.lengths().orElseThrow().mean())
        .isCloseTo(cells.stream().mapToInt(String::length).average().orElseThrow(), within(1e-9));
    assertThat(column.range()).containsExactly(Collections.min(cells), Collections.max(cells));
  }

  @Test
  void nullTextIsJudgedPerColumn() {
    assertThat(
            profileOf("t.csv", "country,n,word\nNA,NA,NULL\nDE,2,\\N\nFR,3,?\nUS,4,fine\n")
                .columns())
        .map(ColumnProfile::missing)
        .containsExactly(0L, 1L, 3L);
  }

  @Test
  void aSampleSaysSo() {
    write("t.csv", Fixtures.csv("n", 5000, String::valueOf));
    Profile profile = assay.profile(assay.source("t.csv"), ProfileOptions.DEFAULT.withSample(10));
    assertThat(profile.rows()).isBetween(300L, 700L);
    assertThat(profile.document().toString()).contains("Every figure is of the sample");
  }
}
