package dev.assay.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Rows;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.measure.Counted;
import dev.assay.sql.type.Values;
import dev.assay.testing.InFolder;
import dev.assay.testing.Shared;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class PublicFilesTest extends InFolder {
  @TestFactory
  Stream<DynamicTest> realExportsHaveTheirTrueShape() {
    return Shared.json(Shared.file("data/real/expected.json")).elements().stream()
        .map(
            file ->
                DynamicTest.dynamicTest(
                    file.get("file").asText(),
                    () -> {
                      Profile profile =
                          assay.profile(
                              Shared.file("data/real/" + file.get("file").asText()).toString());
                      assertThat(List.of(profile.rows(), (long) profile.columns().size()))
                          .containsExactly(file.get("rows").asLong(), file.get("columns").asLong());
                    }));
  }

  private Profile real(String name) {
    return assay.profile(Shared.file("data/real/" + name).toString());
  }

  private static String sum(ColumnProfile column) {
    return column.summary().orElseThrow().totals().orElseThrow().sum();
  }

  @Test
  void realExportsHaveTheirFacts() {
    assertThat(sum(real("va_education_fy10.csv").columns().get(8))).isEqualTo("800074");
    assertThat(sum(real("montreal_bikes.csv").column("Berri 1"))).isEqualTo("925365");
    assertThat(real("montreal_bikes.csv").columns().get(2).name())
        .isEqualTo("Brébeuf (données non disponibles)");
    assertThat(sum(real("paho_zika_utf16.tsv").column("Laboratory confirmed cases")))
        .isEqualTo("2765");
    assertThat(real("country_codes.csv").column("ISO3166-1-Alpha-2").missing()).isZero();
    assertThat(real("country_codes.csv").column("Continent").top()).contains(new Counted("NA", 41));
  }

  @TestFactory
  Stream<DynamicTest> csvSpectrumGivesItsCells() {
    return Stream.of(Shared.file("data/csv-spectrum/csvs").toFile().listFiles())
        .map(
            file ->
                DynamicTest.dynamicTest(
                    file.getName(),
                    () -> {
                      Rows rows =
                          assay.table("t", SourceSpec.of(file.toPath())).sql("SELECT * FROM t");
                      assertThat(rows.list())
                          .map(
                              row ->
                                  rows.schema().names().stream()
                                      .collect(
                                          Collectors.toMap(
                                              name -> name, name -> Values.shown(row.get(name)))))
                          .isEqualTo(
                              Shared.json(
                                      Shared.file(
                                          "data/csv-spectrum/json/"
                                              + file.getName().replace(".csv", ".json")))
                                  .elements()
                                  .stream()
                                  .map(
                                      row ->
                                          row.fields().entrySet().stream()
                                              .collect(
                                                  Collectors.toMap(
                                                      Map.Entry::getKey,
                                                      cell -> cell.getValue().asText())))
                                  .toList());
                    }));
  }
}
