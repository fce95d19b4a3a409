package dev.assay.connector.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.error.Place;
import dev.assay.suite.CheckSuite;
import dev.assay.suite.ProfileSuite;
import dev.assay.suite.RecipeSuite;
import dev.assay.suite.StoredCopySuite;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class PostgresTest extends ServerSuite {
  PostgresTest() {
    super(TestedDatabase.POSTGRESQL);
  }

  @Override
  protected String respelt() {
    return database.table("public." + name).replaceFirst("^postgresql:", "postgres:");
  }

  @Nested
  class Copies extends StoredCopySuite {
    Copies() {
      super(TestedDatabase.POSTGRESQL);
    }
  }

  @Nested
  class Profiles extends ProfileSuite {
    Profiles() {
      super(TestedDatabase.POSTGRESQL);
    }
  }

  @Nested
  class Checks extends CheckSuite {
    Checks() {
      super(TestedDatabase.POSTGRESQL);
    }
  }

  @Nested
  class Recipes extends RecipeSuite {
    Recipes() {
      super(TestedDatabase.POSTGRESQL);
    }
  }

  @Override
  String verifying(Path certificate) {
    return "sslmode=require&sslrootcert=" + certificate;
  }

  @Override
  String plain() {
    return "sslmode=disable";
  }

  @Test
  void moneyIsWrittenToTheCent() {
    direct("CREATE TABLE $t (cash money)");
    load("cash\n1234.500\n-0.01\n", "mode: replace");
    assertThatThrownBy(() -> load("cash\n1.005\n", "mode: replace"))
        .hasMessageContaining("would not keep");
    assertThat(direct("SELECT sum(cash)::numeric FROM $t")).containsExactly("1234.49");
  }

  @Test
  void everyKindOfValueArrivesWhole() {
    direct(
        "CREATE TYPE $t_mood AS ENUM ('sad', 'ok')",
        """
        CREATE TABLE $t AS SELECT 1.50::numeric AS free, 1 / 3::numeric AS third, 1e45::numeric(50) AS wide, 'NaN'::float8 AS nan,
          '-Infinity'::float4 AS low, 0.1::float4 AS tenth, '2026-03-01 10:00+05:30'::timestamptz AS seen, 'ok'::$t_mood AS mood,
          'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11'::uuid AS id, '{"a": [1, 12345678901234567890.5]}'::jsonb AS doc,
          ARRAY[1, NULL, 3] AS list, ARRAY['a,"b', '', NULL] AS words, ARRAY[DATE '2026-01-02'] AS days, ARRAY[[1, 2], [3, 4]] AS grid,
          '\\x00ff'::bytea AS bytes, '1 mon 2 days'::interval AS span, 12.5::money AS cash, '24:00'::time AS midnight
        """);
    assertThat(ask("SELECT * FROM $t").get(0).split("\\|"))
        .containsExactly(
            "1.5",
            "0.33333333333333333333",
            "1" + "0".repeat(45),
            "NaN",
            "-Infinity",
            "0.1",
            "2026-03-01T04:30:00Z",
            "ok",
            "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11",
            "{\"a\": [1, 12345678901234567890.5]}",
            "[1,null,3]",
            "[\"a,\\\"b\",\"\",null]",
            "[\"2026-01-02\"]",
            "[[\"1\",\"2\"],[\"3\",\"4\"]]",
            "AP8=",
            "P1M2D",
            "12.5",
            "24:00:00");
    assertThat(types())
        .startsWith("NUMERIC", "BIGNUMERIC", "STRING", "FLOAT64")
        .contains("ARRAY<INT64>", "ARRAY<DATE>", "JSON");
    assertThat(assay.profile(location()).columns()).hasSize(18);
  }

  @Test
  void aValueBeyondTheFirstRowsChangesTheTypeAndIsNotLost() {
    direct(
        "CREATE TABLE $t AS SELECT i AS id, i::numeric AS free, i::numeric(9,2) AS fixed, DATE '2026-01-01' AS day FROM generate_series(1, 20000) i",
        "INSERT INTO $t VALUES (0, 0.000000000001, 'NaN', 'infinity')");
    assertThat(ask("SELECT SUM(free) FROM $t")).containsExactly("200010000.000000000001");
    assertThat(ask("SELECT fixed, day FROM $t WHERE id = 0")).containsExactly("NaN|infinity");
    assertThat(assay.profile(location()).column("day").distinct()).isEqualTo(2);
    load("id,free,fixed,day\n0,0.1234567890123,,\n", "mode: merge, key: [id]");
    assertThat(direct("SELECT free::float8, fixed, day FROM $t WHERE id = 0"))
        .containsExactly("0.1234567890123|NULL|NULL");
  }

  @Test
  void arraysAreWrittenWhole() {
    String values =
        "SELECT 1 AS id, ['a,\"b\\\\', '', 'NULL', '{x}'] AS words, [1.5, 2] AS numbers, ARRAY<DATE>[] AS days";
    assay.sql(values, Place.startOf("test"), folder.resolve("in.parquet"));
    Path recipe =
        write(
            "r.recipe.yaml",
            "{assay: 1, source: in.parquet, steps: [], destination: {table: '"
                + location()
                + "', mode: merge, key: [id]}}");
    assay.run(recipe);
    assertThat(
            direct("SELECT words[1], words[2], words[3] IS NULL, words[4], numbers, days FROM $t"))
        .containsExactly("a,\"b\\||f|{x}|{1.5,2}|{}");
    assertThat(assay.run(recipe).json().get("destination").get("changed").asBoolean()).isFalse();
  }

  /** A view that divides by zero fails if that column or row is asked for. */
  @Test
  void onlyTheNeededColumnsAndRowsAreAskedFor() {
    direct(
        "CREATE TABLE $t_all AS SELECT i AS id FROM generate_series(1, 30000) i",
        "CREATE VIEW $t AS SELECT id, 1 / (30000 - id) AS costly FROM $t_all");
    assertThat(ask("SELECT MAX(id) FROM $t")).containsExactly("30000");
    assertThat(ask("SELECT costly FROM $t WHERE id = 29999")).containsExactly("1");
    assertThat(ask("SELECT costly FROM $t LIMIT 25000")).hasSize(25_000);
    assertThatThrownBy(() -> ask("SELECT MAX(costly) FROM $t"))
        .hasMessageContaining("division by zero");
  }

  @Test
  void aPartitionAndItsTableAreNotWrittenFromEachOther() {
    direct(
        "CREATE TABLE $t (n BIGINT) PARTITION BY RANGE (n)",
        "CREATE TABLE $t_low PARTITION OF $t FOR VALUES FROM (0) TO (10)",
        "INSERT INTO $t VALUES (1), (2)");
    assertThatThrownBy(() -> copy(location(), location() + "_low"))
        .hasMessageContaining("is a source of this run");
    assertThatThrownBy(() -> copy(location() + "_low", location()))
        .hasMessageContaining("is a source of this run");
  }
}
