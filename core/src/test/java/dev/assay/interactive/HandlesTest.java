package dev.assay.interactive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.destination.ExportFormat;
import dev.assay.engine.Rows;
import dev.assay.error.Place;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.ProfileOptions;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.measure.Counted;
import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import dev.assay.testing.RandomTable;
import dev.assay.yaml.YamlEdit;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
            .interactive()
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
  void aLargeResultKeepsItsOrderOnEveryPage() {
    RowSet rows =
        assay
            .interactive()
            .rows(
                "SELECT n FROM UNNEST(GENERATE_ARRAY(1, 600000)) n ORDER BY n DESC",
                Place.startOf("query"))
            .orElseThrow();
    for (long skipped = 0; skipped < 600_000; skipped += 149_999) {
      assertThat(numbers(rows.page(skipped, 2)))
          .containsExactly(600_000 - skipped, 599_999 - skipped);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "9223372036854775807, NUMERIC '12345678901234567890.123456789', 1 / 3, IEEE_DIVIDE(0, 0)",
        "BIGNUMERIC '1234567890123456.1234567890123456789'",
        "DATE '0001-01-01', TIME '01:02:03.000004', DATETIME '9999-12-31 23:59:59.999999'",
        "TIMESTAMP '2026-01-01 00:00:00+02', b'\\x00a', '', NULL, TRUE",
        "JSON '{\"a\": [1, null]}'",
        "INTERVAL -3 DAY, MAKE_INTERVAL(1, 2, 3, 4, 5, 6)",
        "[1, 2], STRUCT(1 AS a, ['x'] AS b), STRUCT(1, 2), [STRUCT(DATE '2026-01-01' AS d)]",
        "1 AS a, 2 AS A, 3 AS a, 4 AS `row`"
      })
  void keptRowsAreThoseThatTheQueryGives(String items) {
    Rows direct = assay.sql("SELECT " + items);
    Rows kept =
        assay
            .interactive()
            .rows("SELECT " + items, Place.startOf("query"))
            .orElseThrow()
            .page(0, 5);
    assertThat(Fixtures.lines(kept)).isEqualTo(Fixtures.lines(direct));
    assertThat(kept.schema().names()).isEqualTo(direct.schema().names());
  }

  @Test
  void theRowsOfAProfileLastUntilTheNextJob() {
    ExploredProfile explored =
        assay.interactive().explore(assay.source("t.csv"), ProfileOptions.DEFAULT);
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
    assertThat(assay.interactive().sample().preview(recipe, OptionalInt.of(1)).rowsOut())
        .isEqualTo(7);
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

  @Test
  void theRowsBehindALargeProfileArePagedInTheOrderOfTheFile() {
    Fixtures.write(
        folder.resolve("large.csv"),
        Fixtures.csv("n,kind", 400_000, i -> i + "," + (i % 4 == 0 ? "fourth" : "other")));
    RowSet rows =
        assay
            .interactive()
            .explore(assay.source("large.csv"), ProfileOptions.DEFAULT)
            .rowsWithValue("kind", "fourth");

    assertThat(numbers(rows.page(0, 2))).containsExactly(0L, 4L);
    assertThat(rows.count()).isEqualTo(100_000);
    Rows last = rows.page(99_998, 10);
    assertThat(numbers(last)).containsExactly(399_992L, 399_996L);
    assertThat(last.stream().map(row -> row.getLong("row"))).containsExactly(399_993L, 399_997L);
    assertThat(numbers(rows.page(100_000, 10))).isEmpty();
  }

  @Test
  void eachFigureOfAProfileOpensAsManyRowsAsItCounts() {
    Fixtures.write(folder.resolve("t.csv"), RandomTable.of(21, 14_000, 13).csv());
    ExploredProfile explored =
        assay.interactive().explore(assay.source("t.csv"), ProfileOptions.DEFAULT);
    for (Finding finding : explored.profile().findings()) {
      RowSet rows = explored.rowsOf(finding);
      assertThat(rows.count()).as(finding.id()).isEqualTo(finding.rows());
      assertThat(rows.page(Math.max(0, finding.rows() - 1), 5).size())
          .as(finding.id())
          .isEqualTo(Math.min(1, finding.rows()));
    }
    for (ColumnProfile column : explored.profile().columns()) {
      String name = column.name();
      assertThat(explored.rowsMissing(name).count()).as(name).isEqualTo(column.missing());
      for (Counted top : column.top()) {
        assertThat(explored.rowsWithValue(name, top.value()).count())
            .as("%s %s", name, top)
            .isEqualTo(top.count());
      }
      for (Counted top : column.patterns()) {
        assertThat(explored.rowsWithPattern(name, top.value()).count())
            .as("%s %s", name, top)
            .isEqualTo(top.count());
      }
    }
  }
}
