package dev.assay.suggest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.suggest.step.Suggestion;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.nio.file.Path;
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

  /** The large table is tried value by value, and the small one row by row. */
  @ParameterizedTest
  @CsvSource({"600", "24000"})
  void stepsCountRowsHoweverTheyAreTried(int rows) {
    List<String> heights = List.of("2.5 m", "2.7 m", "3 m", "", "2.5 m", "2.75 m");
    List<String> places = List.of("York, North, A", "Bath, South, B", "Ely, East, C", "");
    write(
        "t.csv",
        Fixtures.csv(
            "id,height,place",
            rows,
            i -> i + "," + heights.get(i % 6) + ",\"" + places.get(i % 4) + "\""));
    assertThat(assay.suggest(assay.source("t.csv"), Suggester.Options.DEFAULT).suggestions())
        .filteredOn(each -> each.proposal().title().matches("(Read height|Split place).*"))
        .extracting(each -> each.rowsChanged() + " " + each.rowsUnconverted())
        .containsExactlyInAnyOrder(rows * 5 / 6 + " 0", rows * 3 / 4 + " 0");
  }

  @Test
  void spellingsOfOneRegionMergeOnceAgreedAndNeighboursStayApart() {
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
    assertThat(lines("SELECT COUNT(DISTINCT region) FROM `out/d.parquet`")).containsExactly("6");
    assay.run(DraftsTest.withEveryAnswerYes(folder.resolve("d.recipe.yaml")));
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
        "convert miles to kilometres¦100¦160.934400",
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

  @Test
  void aDraftRejectsTomorrowsCellThatItWouldMisread() {
    write("pay.csv", Fixtures.csv("id,paid", 40, i -> i + ",$" + (i + 1) + ".50"));
    Path draft = folder.resolve("pay.recipe.yaml");
    Suggestions drafted =
        assay.suggest(
            assay.source("pay.csv"),
            new Suggester.Options(Optional.of(draft), Optional.empty(), Optional.empty()));
    assertThat(drafted.document().toString())
        .contains("Read each draft")
        .doesNotContain("--recipe");
    write("pay.csv", "id,paid\n1,$2.50\n2,($5.00)\n3,$1.2M\n4,$3.00\n5,\n");
    assertThat(assay.run(draft).rowsRejected()).isEqualTo(2);
    assertThat(lines("SELECT SUM(paid) FROM `out/pay.parquet`")).containsExactly("5.5");
  }

  @Test
  void aDraftKeepsValuesThatOnlyLookAlike() {
    write(
        "t.csv",
        Fixtures.csv(
            "unit,method",
            90,
            i ->
                List.of("MW", "mW", "kW").get(i % 3)
                    + ","
                    + List.of("card", "cash", "none").get(i / 30)));
    Path draft = folder.resolve("t.recipe.yaml");
    assay.suggest(
        assay.source("t.csv"),
        new Suggester.Options(Optional.of(draft), Optional.empty(), Optional.empty()));
    assay.run(draft);
    assertThat(lines("SELECT COUNT(DISTINCT unit), COUNT(DISTINCT method) FROM `out/t.parquet`"))
        .containsExactly("3|3");
  }

  @Test
  void namesThatSoundAlikeStayAndBracketsMeanMinus() {
    List<String> names = List.of("Olsen", "Olson", "Meyer", "Meier", "Ng");
    write(
        "t.csv",
        Fixtures.csv(
            "id,last,amount",
            200,
            i -> i + "," + names.get(i % 5) + "," + (i < 10 ? "($4.50)" : "$1.00")));

    drafted("t.csv");
    assay.run(folder.resolve("d.recipe.yaml"));

    assertThat(lines("SELECT COUNT(DISTINCT last), SUM(amount) FROM `out/d.parquet`"))
        .containsExactly("5|145");
  }
}
