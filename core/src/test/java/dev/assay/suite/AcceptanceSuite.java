package dev.assay.suite;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Assay;
import dev.assay.check.Reason;
import dev.assay.check.Verdict;
import dev.assay.profile.ColumnProfile;
import dev.assay.report.Json;
import dev.assay.series.GapFinder;
import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import dev.assay.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The shared checks files and recipes, against the answers of the program that made their data. */
public abstract class AcceptanceSuite extends EngineSuite {
  private static final double SCALE =
      Double.parseDouble(System.getProperty("acceptance.scale", "0.004"));
  private Path data;
  private Json truth;

  protected AcceptanceSuite(TestedEngine engine) {
    super(engine);
  }

  private void generate(String set) {
    data = Shared.generate(folder, set, 11, SCALE);
    truth = Shared.json(data.resolve("truth.json"));
  }

  private List<String> truths(String... names) {
    return List.of(
        Stream.of(names)
            .map(name -> truth.get(name).asDecimal().stripTrailingZeros().toPlainString())
            .collect(joining("|")));
  }

  @Test
  void payments() {
    Verdict verdict = assay.check(Shared.file("acceptance/payments.checks.yaml"));
    assertThat(verdict.reasons()).map(Reason::rows).containsExactly(21L, 2L, 2L, 7L, 1L, 4L);
    assertThat(verdict.measure().orElseThrow().money().amount()).isEqualByComparingTo("36829");
    assertThat(verdict.reasons().get(0).money().orElseThrow().amount())
        .isEqualByComparingTo("1051");
    assertThat(verdict.reasons().get(0).message()).contains("902.00", "149.00");
  }

  @Test
  void listings() {
    generate("listings");
    for (ColumnProfile column : assay.profile("listings/listings.csv").columns()) {
      assertThat(List.of(column.missing(), column.distinct()))
          .as(column.name())
          .containsExactly(
              truth.get("missing").get(column.name()).asLong(),
              truth.get("distinct").get(column.name()).asLong());
    }
    assay.run(data.resolve("listings.recipe.yaml"));
    assertThat(
            Fixtures.lines(
                assay
                    .table("t", assay.source("listings/out/listings.parquet"))
                    .sql(
                        "SELECT COUNT(*), COUNTIF(region = 'Kyiv Oblast'), SUM(price_usd) FROM t")))
        .isEqualTo(truths("cleaned_rows", "cleaned_kyiv", "cleaned_price_usd"));
  }

  @Test
  void power() {
    generate("power");
    Function<List<Json>, List<String>> ends =
        gaps ->
            gaps.stream()
                .map(
                    gap ->
                        gap.get("from").asText()
                            + gap.get("to").asText()
                            + gap.get("seconds").asLong())
                .toList();
    List<String> expected = ends.apply(truth.get("gaps").elements());
    assertThat(
            ends.apply(
                assay
                    .gaps(assay.source("power/power.txt"), GapFinder.Options.DEFAULT)
                    .json()
                    .get("gaps")
                    .elements()))
        .isEqualTo(expected);
    assertThat(
            ends.apply(assay.check(data.resolve("power.checks.yaml")).reasons().get(0).details()))
        .isEqualTo(expected);
  }

  @Test
  protected void till() throws IOException {
    generate("till");
    Verdict verdict = assay.check(data.resolve("till.checks.yaml"));
    assertThat(verdict.reasons())
        .filteredOn(reason -> reason.id().equals("every_store_reports"))
        .flatMap(Reason::details)
        .map(fault -> fault.get("group").get("store_id").asText() + fault.get("period").asText())
        .containsExactlyInAnyOrderElementsOf(
            truth.get("volume_faults").elements().stream()
                .map(fault -> fault.get("store_id").asText() + fault.get("period").asText())
                .toList());
    assertThat(verdict.accepted())
        .map(Reason::rows)
        .containsExactly(truth.get("negative_qty").asLong());
    assay.run(data.resolve("till.recipe.yaml"));
    assertThat(assay.run(data.resolve("till.recipe.yaml")).destination().changed()).isFalse();
    assertThat(
            Fixtures.lines(
                assay
                    .table("t", assay.source("till/out/sales.parquet"))
                    .sql(
                        "SELECT COUNT(*), COUNTIF(is_refund), COUNTIF(tender = 'PROMO'), SUM(qty * unit_price) FROM t")))
        .isEqualTo(truths("clean_rows", "clean_refunds", "clean_promo", "clean_sales"));
  }

  /** For an engine that cannot take the whole feed. */
  protected void aThinnedTillFeedGivesTheEmbeddedEnginesAnswers() throws IOException {
    generate("till");
    try (Stream<Path> files = Files.walk(data.resolve("pos"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        List<String> lines = Files.readAllLines(file);
        Files.write(
            file,
            lines.stream()
                .filter(line -> line.equals(lines.get(0)) || line.hashCode() % 41 == 0)
                .toList());
      }
    }
    try (Assay embedded = Assay.open(new Settings().directory(folder))) {
      assertThat(tillAnswers(assay, embedded)).isEqualTo(tillAnswers(embedded, embedded));
    }
  }

  private List<Object> tillAnswers(Assay runner, Assay reader) throws IOException {
    Json verdict = runner.check(data.resolve("till.checks.yaml")).json();
    Files.deleteIfExists(data.resolve("out/sales.parquet"));
    runner.run(data.resolve("till.recipe.yaml"));
    List<String> rows =
        Fixtures.lines(reader.sql("SELECT * FROM `till/out/sales.parquet`")).stream()
            .sorted()
            .toList();
    assertThat(rows).hasSizeGreaterThan(1000);
    return List.of(verdict.get("reasons"), verdict.get("accepted"), verdict.get("measure"), rows);
  }

  @Test
  void web() throws IOException {
    generate("web");
    assay.run(data.resolve("web.recipe.yaml"));
    UnaryOperator<String> byValue =
        text -> text.replaceAll("(\\.\\d*?)0+(?=,)", "$1").replace(".,", ",");
    assertThat(byValue.apply(Files.readString(data.resolve("out/web.csv"))))
        .isEqualTo(byValue.apply(Files.readString(data.resolve("expected.csv"))));
  }
}
