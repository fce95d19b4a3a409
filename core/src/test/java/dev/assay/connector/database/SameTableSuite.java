package dev.assay.connector.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A table is known for the same under another spelling, through another driver and behind a view.
 */
abstract class SameTableSuite extends InDatabase {
  SameTableSuite(TestedDatabase database) {
    super(database);
  }

  /** This test's table, by an address that is spelt in another way. */
  protected abstract String respelt();

  @Test
  void aSourceIsNotReplacedUnderAnotherSpelling() {
    load("n\n1\n2\n", "mode: replace");
    Path recipe =
        recipe("r", respelt(), "steps: [{filter: n = 1}], " + into("destination", location()));
    assertThatThrownBy(() -> assay.run(recipe)).hasMessageContaining("is a source of this run");
    assertThat(direct("SELECT COUNT(*) FROM $t")).containsExactly("2");
  }

  @Test
  void theRejectsAreNotTheDestinationUnderAnotherSpelling() {
    write("in.csv", "n\n1\n");
    Path recipe =
        recipe(
            "r",
            "in.csv",
            "steps: [], " + into("destination", location()) + ", " + into("rejects", respelt()));
    assertThatThrownBy(() -> assay.run(recipe)).hasMessageContaining("are the same");
  }

  @Test
  void aBuildKnowsATableUnderAnotherSpelling() {
    recipe("a", respelt(), "steps: [], destination: {path: out.csv}");
    recipe("b", "in.csv", "steps: [], " + into("destination", location()));
    for (String rows : List.of("n\n1\n", "n\n2\n")) {
      write("in.csv", rows);
      assay.build(folder);
      assertThat(folder.resolve("out.csv")).hasContent(rows);
    }
    recipe("c", "in.csv", "steps: [], " + into("destination", respelt()));
    assertThatThrownBy(() -> assay.build(folder)).hasMessageContaining("both write");
  }

  @Test
  void aBuildKnowsTheColumnsThatDefaultsFill() {
    direct("CREATE TABLE $t (n BIGINT, rate BIGINT DEFAULT 7)");
    write("in.csv", "n\n2\n");
    recipe("a", location(), "steps: [{set: {n: n * rate}}], destination: {path: out.csv}");
    recipe("b", "in.csv", "steps: [], " + into("destination", location()));
    assay.build(folder);
    assertThat(folder.resolve("out.csv")).hasContent("n,rate\n14,7\n");
  }

  @Test
  void aBuildWritesATableBeforeItReadsAViewOfIt() {
    direct(
        "CREATE TABLE $t (n BIGINT)",
        "CREATE VIEW $t_1 AS SELECT n + 1 AS m FROM $t",
        "CREATE VIEW $t_2 AS SELECT m FROM $t_1");
    write("in.csv", "n\n2\n");
    recipe("a", location() + "_2", "steps: [], destination: {path: out.csv}");
    recipe("b", "in.csv", "steps: [], " + into("destination", location()));
    assay.build(folder);
    assertThat(folder.resolve("out.csv")).hasContent("m\n3\n");
    Path onto =
        recipe(
            "c",
            location() + "_2",
            "steps: [{rename: {m: n}}], " + into("destination", location()));
    assertThatThrownBy(() -> assay.run(onto)).hasMessageContaining("is a source of this run");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT n FROM $t",
        "SELECT x.n FROM $t_other y LEFT JOIN $t x ON x.n = y.n",
        "SELECT x.n FROM ($t x CROSS JOIN $t_other y), $t_other z",
        "SELECT n FROM $t_other WHERE 'it''s' != '`' AND n IN (SELECT n FROM $t)",
        "WITH inner_rows AS (SELECT n FROM $t) SELECT n FROM inner_rows",
        "SELECT n FROM $t_other UNION SELECT MIN(n) FROM (SELECT n FROM $t) d"
      })
  void theTableBehindASourceIsNotReplacedThroughAnyDriver(String view) {
    direct(
        "CREATE TABLE $t (n BIGINT)",
        "CREATE TABLE $t_other (n BIGINT)",
        "INSERT INTO $t VALUES (1), (2)",
        "INSERT INTO $t_other VALUES (1)",
        "CREATE VIEW $t_view AS " + view);
    String jdbc = database.jdbcUrl() + "#" + name;
    for (String source : List.of(location() + "_view", jdbc + "_view", jdbc)) {
      assertThatThrownBy(() -> copy(source, location()))
          .hasMessageContaining("is a source of this run");
    }
    assertThat(direct("SELECT COUNT(*) FROM $t")).containsExactly("2");
    copy(jdbc + "_view", location() + "_clean");
    assertThat(direct("SELECT n FROM $t_clean")).containsExactly("1");
  }
}
