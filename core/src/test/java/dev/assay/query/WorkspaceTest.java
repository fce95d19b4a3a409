package dev.assay.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.connector.ListedTable;
import dev.assay.error.AssayException;
import dev.assay.history.History;
import dev.assay.history.Trend;
import dev.assay.session.DryRun;
import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkspaceTest extends InFolder {
  private Assay at(String instant) {
    return Assay.open(
        new Settings()
            .directory(folder)
            .clock(Clock.fixed(Instant.parse(instant), ZoneOffset.UTC)));
  }

  @Test
  void withoutAWorkspaceNothingIsLeftBehind() {
    profileOf("t.csv", "a,b\n1,2\n");
    rowsOf("t.csv");
    assertThat(folder.toFile().list()).containsExactly("t.csv");
  }

  @Test
  void aViewFollowsItsSourceAndATableDoesNot() {
    write("t.csv", "n,m\n1,a\n");
    assay.sql(
        "CREATE VIEW `my-project.d.v` AS SELECT n FROM `t.csv`; CREATE TABLE d.kept AS SELECT n FROM `t.csv`");
    write("t.csv", "n,m\n2,a\n");
    try (Assay below = Assay.open(new Settings().directory(write("sub/x.txt", "").getParent()))) {
      assertThat(Fixtures.lines(below.sql("SELECT v.n, kept.n FROM d.v, d.kept")))
          .containsExactly("2|1");
    }
    assertThat(folder.resolve(".assay/.gitignore")).content().contains("*");
    assertThatThrownBy(() -> assay.sql("CREATE TABLE d.kept AS SELECT 1 AS n"))
        .hasMessageContaining("OR REPLACE");
    assay.sql("DROP TABLE d.kept");
    assertThatThrownBy(() -> assay.profile("d.kept"))
        .hasMessageContaining("There is no file or table");
  }

  @Test
  void anExternalTableReadsWhatItsPatternMatches() {
    write("feed/1.csv", "shop,n\n007,1\n");
    assay.sql(
        "CREATE EXTERNAL TABLE feed_rows (shop STRING, n NUMERIC) OPTIONS (format = 'CSV', uris = ['feed/*.csv'], skip_leading_rows = 1)");
    write("feed/2.csv", "shop,n\n8,2.5\n");
    assertThat(rowsOf("feed_rows")).containsExactly("007|1", "8|2.5");
  }

  @Test
  void anExternalTableHasTheColumnsOfAllItsFiles() {
    write("a.csv", "id,v\n1,x\n");
    write("b.csv", "w,id\n9,2\n");
    assay.sql("CREATE EXTERNAL TABLE parts OPTIONS (format = 'CSV', uris = ['a.csv', 'b.csv'])");
    assertThat(rowsOf("parts")).containsExactly("1|x|NULL", "2|NULL|9");
  }

  @Test
  void scratchTablesExpire() {
    try (Assay early = at("2026-01-01T00:00:00Z")) {
      early.sql(
          "CREATE SCHEMA tmp OPTIONS (default_table_expiration_days = 3); CREATE TABLE tmp.a AS SELECT 1 AS n; CREATE TABLE b OPTIONS (expiration_timestamp = TIMESTAMP '2026-01-02 00:00:00') AS SELECT 1 AS n");
    }
    try (Assay later = at("2026-01-03T00:00:00Z")) {
      assertThat(TableList.of(later.session()).relations())
          .map(ListedTable::name)
          .contains("tmp.a")
          .doesNotContain("b");
    }
    try (Assay last = at("2026-01-05T00:00:00Z")) {
      assertThatThrownBy(() -> last.sql("SELECT * FROM tmp.a")).isInstanceOf(AssayException.class);
    }
  }

  @Test
  void inferenceNeverBreaksAQuery() {
    write("t.csv", "day,n,price\n31.01.2026,1,9.50\n28.02.2026,2,call\n");
    assertThat(lines("SELECT PARSE_DATE('%d.%m.%Y', day) FROM `t.csv` WHERE n != '?' LIMIT 1"))
        .containsExactly("2026-01-31");
    assertThatThrownBy(() -> assay.sql("SELECT\n  SUM(price) FROM `t.csv`"))
        .hasMessageStartingWith("query:2:3");
  }

  @Test
  void aDryRunCountsOnlyTheColumnsReadAndLimitSavesNothing() {
    write("t.csv", Fixtures.csv("n,note", 100, i -> i + ",abc"));
    try (Assay dry = Assay.open(new Settings().directory(folder).dryRun())) {
      assertThatThrownBy(() -> dry.sql("SELECT note FROM `t.csv` LIMIT 1"))
          .isInstanceOfSatisfying(
              DryRun.class, stop -> assertThat(stop.cost().bytes()).isEqualTo(500));
    }
  }

  @Test
  void historyFlagsACreepAndKeepsNoPersonalValue() {
    assay.session().folder().requireWorkspace();
    for (int blanks : List.of(10, 20, 30, 40, 50, 60, 70)) {
      profileOf(
          "t.csv",
          Fixtures.csv(
              "email,note", 1000, i -> "p" + i + "@example.com," + (i < blanks ? "" : "a")));
    }
    History history = assay.history(Optional.of("t.csv"), Optional.of("note"));
    assertThat(history.trends())
        .filteredOn(Trend::isRate)
        .map(Trend::flag)
        .containsExactly(Optional.of("creep"));
    assertThat(history.runs()).noneMatch(run -> run.result().toString().contains("@example.com"));
    assertThat(assay.savedRuns().prune(Optional.empty(), Optional.empty(), 2)).isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
    SELECT code FROM `t.csv` WHERE tag = 'first'                       | 1
    SELECT code FROM `t.csv` WHERE n = 0                               | 1
    SELECT IF(n = 0, code, NULL) FROM `t.csv` ORDER BY n LIMIT 1       | 1
    SELECT MAX(code) FROM `t.csv` WHERE tag = 'first' GROUP BY tag     | 1
    """)
  void aLateCellDecidesTheTypeThoughTheQuerySkipsItsRow(String query, String value) {
    write(
        "t.csv",
        Fixtures.csv(
            "n,tag,code",
            300_000,
            i -> i + (i == 0 ? ",first," : ",other,") + (i == 171_717 ? "007" : i + 1)));
    assertThat(assay.sql(query).single().get(0)).isEqualTo(value);
  }
}
