package dev.assay.suggest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuggestTest extends InFolder {
  private List<Suggestion> drafted(String source) {
    return assay
        .suggest(
            assay.source(source),
            new Suggester.Options(
                Optional.of(folder.resolve("d.recipe.yaml")),
                Optional.of(folder.resolve("d.checks.yaml")),
                Optional.empty()))
        .suggestions();
  }

  @Test
  void draftsRunAsTheyAreAndDropOnlyTheCopy() {
    write("orders.csv", Fixtures.orders());
    drafted("orders.csv");
    assertThat(assay.run(folder.resolve("d.recipe.yaml")).rowsOut()).isEqualTo(66);
    assertThat(
            lines(
                "SELECT COUNTIF(country = 'NA'), COUNTIF(SAFE_CAST(amount AS NUMERIC) < 0) FROM `out/d.parquet`"))
        .containsExactly("20|1");
    assertThat(assay.check(folder.resolve("d.checks.yaml")).isBroken()).isFalse();
    assertThat(folder.resolve("d.recipe.yaml")).content().contains("# Ask: ");
  }

  @Test
  void spellingsOfOneRegionMergeAndNeighboursStayApart() {
    List<String> regions =
        List.of(
            "Київська обл.",
            "Киевская обл.",
            "Київська",
            "Киевская",
            "Харківська обл.",
            "Херсонська обл.");
    write("t.csv", Fixtures.csv("id,region", 600, i -> i + "," + regions.get(i % 6)));
    drafted("t.csv");
    assay.run(folder.resolve("d.recipe.yaml"));
    assertThat(lines("SELECT COUNT(*) FROM `out/d.parquet` GROUP BY region ORDER BY 1"))
        .containsExactly("100", "100", "400");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      value = {
        "remove everything before the pipe¦Tote|xl¦xl",
        "remove everything after the pipe¦Tote|xl¦Tote",
        "make it upper case¦Tote¦TOTE",
        "replace o with 0¦Tote¦T0te",
        "convert miles to kilometres¦100¦160.900",
        "keep the first 3 characters¦Canvas¦Can"
      })
  void wordsFindABuiltInTransformation(String words, String before, String after) {
    write("t.csv", "id,v\n1," + before + "\n");
    Suggestions answer =
        assay.ask(
            assay.source("t.csv"),
            new Asker.Request(words, Optional.of("v"), Optional.empty(), false));
    assertThat(answer.suggestions().get(0).examples().get(0).after()).isEqualTo(after);
    assertThat(answer.origin()).contains("No model");
  }
}
