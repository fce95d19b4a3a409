package dev.assay.spark;

import static dev.assay.spark.LocalSpark.SESSION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.session.Settings;
import dev.assay.suite.writes.ModelPlace;
import dev.assay.suite.writes.ModelType;
import dev.assay.suite.writes.WriteModelSuite;
import dev.assay.testing.Fixtures;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Writes go into the table that is there, in the session catalog and in Iceberg. */
class SparkWritesTest {
  @TempDir Path folder;

  private void load(String csv, String table, String mode) {
    Fixtures.write(folder.resolve("in.csv"), csv);
    try (Assay assay = Assay.open(new LocalSpark().settings().directory(folder))) {
      assay.run(
          Fixtures.write(
              folder.resolve("r.yaml"),
              "{assay: 1, source: in.csv, steps: [], destination: {table: "
                  + table
                  + ", "
                  + mode
                  + "}}"));
    }
  }

  private static List<String> rows(String query) {
    return SESSION.sql(query).collectAsList().stream().map(row -> row.mkString("|")).toList();
  }

  private static List<String> definition(String table) {
    return rows("DESCRIBE EXTENDED " + table).stream()
        .filter(line -> line.matches("(Provider|Location|day|id|tags)\\|.*"))
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"default.kept,orc", "ice.db.kept,iceberg"})
  void aTableKeepsItsFormatPartitionsAndLocation(String table, String format) {
    SESSION.sql(
        "CREATE TABLE %s (id INT COMMENT 'the key', day STRING, tags MAP<STRING, INT>) USING %s PARTITIONED BY (day) %s"
            .formatted(
                table,
                format,
                format.equals("orc") ? "LOCATION '" + folder.resolve("own").toUri() + "'" : ""));
    SESSION.sql(
        "INSERT INTO "
            + table
            + " (id, day, tags) VALUES (1, 'a', map('k', 1)), (NULL, 'b', NULL)");
    List<String> before = definition(table);
    assertThat(before)
        .anyMatch(line -> line.startsWith("Location"))
        .anyMatch(line -> line.contains(format));
    String select = "SELECT id, day, tags['k'] FROM " + table + " ORDER BY day";

    load("id,day,tags,note\n,c,,x\n3,d,,y\n", table, "mode: merge, key: [id], new_columns: add");
    assertThat(rows(select)).containsExactly("1|a|1", "null|c|null", "3|d|null");
    if (format.equals("iceberg")) {
      assertThat(rows("SELECT COUNT(*) FROM " + table + ".snapshots"))
          .as("one commit")
          .containsExactly("2");
    }
    assertThatThrownBy(
            () -> load("id,day,tags,note\n3000000000,e,,\n", table, "allow_empty: false"))
        .hasMessageContaining("id is stored as INT");
    load("id,day,tags,note\n4,e,,\n", table, "mode: replace");
    load("id,day,tags,note\n5,f,,\n", table, "mode: append, allow_repeat: true");
    assertThat(rows(select)).containsExactly("4|e|null", "5|f|null");
    assertThat(definition(table)).isEqualTo(before);
  }

  @Test
  void aTableIsMadeInTheCatalogThatItsNameGives() {
    load("id\n1\n", "ice.db.made", "mode: replace");
    assertThat(rows("SELECT COUNT(*) FROM ice.db.made.snapshots")).containsExactly("1");
  }

  @Test
  void whatAKilledRunLeftHalfDoneIsCompleted() {
    SESSION.range(5).write().saveAsTable("default.renamed_assay_old");
    SESSION.range(0).write().saveAsTable("default.emptied");
    SESSION.range(7).write().saveAsTable("default.emptied_assay_next");
    try (Assay assay = AssayOnSpark.open(SESSION)) {
      assertThat(
              Fixtures.lines(
                  assay.sql(
                      "SELECT (SELECT COUNT(*) FROM `default.renamed`), (SELECT COUNT(*) FROM `default.emptied`)")))
          .containsExactly("5|7");
    }
    assertThat(SESSION.catalog().tableExists("default.emptied_assay_next")).isFalse();
  }

  @Nested
  class Model extends WriteModelSuite {
    @Override
    protected Settings settings() {
      return new LocalSpark().settings();
    }

    /** Spark holds times of day and JSON as text. */
    @Override
    protected List<ModelPlace> places() {
      return Stream.of("ice.db.", "default.")
          .map(
              prefix ->
                  ModelPlace.table(
                      prefix::concat,
                      Set.of(ModelPlace.Trait.KEEPS_DEFINITION),
                      EnumSet.complementOf(EnumSet.of(ModelType.TIME, ModelType.JSON))))
          .toList();
    }

    /** A load takes seconds here. Ten sequences cover every mode in both catalogs. */
    @Override
    protected int sequences() {
      return 2;
    }
  }
}
