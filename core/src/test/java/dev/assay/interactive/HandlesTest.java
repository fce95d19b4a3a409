package dev.assay.interactive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.destination.ExportFormat;
import dev.assay.engine.Rows;
import dev.assay.error.Place;
import dev.assay.profile.ProfileOptions;
import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import dev.assay.yaml.YamlEdit;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The handles, used as another program would. */
class HandlesTest {
  @TempDir Path folder;
  private Assay assay;

  @BeforeEach
  void open() {
    Fixtures.write(
        folder.resolve("t.csv"),
        Fixtures.csv("n,kind", 500, i -> i + "," + (i % 2 == 0 ? "even" : "odd")));
    assay = Assay.open(new Settings().directory(folder).watchingSources());
  }

  @AfterEach
  void close() {
    assay.close();
  }

  private static List<Long> numbers(Rows rows) {
    return rows.stream().map(row -> row.getLong("n")).toList();
  }

  @Test
  void aQueryIsCountedPagedAndWrittenInItsOrder() {
    RowSet rows =
        assay
            .rows(
                "SELECT n FROM `t.csv` ORDER BY n DESC; DROP TABLE IF EXISTS other",
                Place.startOf("query"))
            .orElseThrow();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    rows.write(out, ExportFormat.CSV);

    assertThat(rows.count()).isEqualTo(500);
    assertThat(numbers(rows.page(0, 2))).containsExactly(499L, 498L);
    assertThat(numbers(rows.page(497, 10))).containsExactly(2L, 1L, 0L);
    assertThat(out.toString(UTF_8).lines()).hasSize(501).endsWith("1", "0");
  }

  @Test
  void theRowsOfAProfileLastUntilTheNextJob() {
    ExploredProfile explored = assay.explore(assay.source("t.csv"), ProfileOptions.DEFAULT);
    RowSet odd = explored.rowsWithValue("kind", "odd");
    assertThat(odd.count()).isEqualTo(250);
    assertThat(numbers(odd.page(248, 5))).containsExactly(497L, 499L);
    assertThat(explored.isStale()).isFalse();

    Fixtures.write(folder.resolve("t.csv"), "n\n1\n");
    assertThat(explored.isStale()).isTrue();
    assay.sql("SELECT 1");
    assertThatThrownBy(() -> odd.page(0, 1)).hasMessageContaining("another job");
  }

  @Test
  void anUnsavedRecipeIsTriedUpToAStepThoughALaterOneIsBroken() {
    YamlEdit recipe =
        YamlEdit.of(
            "assay: 1\nsource: t.csv\nsteps:\n  - filter: n < 7\n  - nonsense: 1\n",
            folder.resolve("t.recipe.yaml"));
    assertThat(assay.sample().preview(recipe, OptionalInt.of(1)).rowsOut()).isEqualTo(7);
    assertThat(StepSummary.listIn(recipe))
        .extracting(StepSummary::verb)
        .containsExactly("filter", "nonsense");
  }

  @Test
  void namesWithSpacesAreQuotedOutsideText() {
    List<String> columns = List.of("Unit Price", "Unit Price Net", "not paid", "paid");
    assertThat(
            Expressions.withNamesQuoted("Unit Price Net > unit price OR a = 'Unit Price'", columns))
        .isEqualTo("`Unit Price Net` > `unit price` OR a = 'Unit Price'");
    assertThat(Expressions.withNamesQuoted("x AND not paid", columns)).isEqualTo("x AND not paid");
  }
}
