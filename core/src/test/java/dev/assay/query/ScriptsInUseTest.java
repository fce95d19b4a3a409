package dev.assay.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.error.Place;
import dev.assay.profile.ProfileOptions;
import dev.assay.session.DryRun;
import dev.assay.session.ParameterText;
import dev.assay.session.Session;
import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Scripts beside files, parameters, recipes and checks. */
class ScriptsInUseTest extends InFolder {
  @Test
  void dmlReadsFilesAsWrittenAndNeverChangesOne() {
    Path file = write("in.csv", "code,price\n10,1.50\n20,2.25\n");
    assay.sql(
        """
        CREATE TABLE d.t (code STRING, price STRING);
        INSERT d.t SELECT * FROM `in.csv` WHERE code = 10;
        MERGE d.t USING `in.csv` AS s ON t.code = s.code WHEN NOT MATCHED THEN INSERT ROW;
        UPDATE d.t SET code = s.price FROM `in.csv` AS s WHERE t.code = s.code AND s.price < 2""");
    assertThat(rowsOf("d.t")).containsExactly("1.50|1.50", "20|2.25");
    assay.table("d.t", assay.source("in.csv"));
    for (String statement :
        List.of("DELETE `in.csv` WHERE TRUE", "TRUNCATE TABLE d.t", "INSERT d.t VALUES (1, 2)")) {
      assertThatThrownBy(() -> assay.sql(statement)).hasMessageContaining("least of all a file");
    }
    assertThat(file).hasContent("code,price\n10,1.50\n20,2.25\n");
  }

  @Test
  void aLateCellDecidesTheTypeThatDmlAndTheInformationSchemaSee() {
    write("t.csv", Fixtures.csv("n,code", 200_000, i -> i + "," + (i == 171_717 ? "007" : i)));
    assay.sql("CREATE VIEW d.v AS SELECT * FROM `t.csv`; CREATE TABLE e.t (code INT64)");
    assertThat(lines("SELECT data_type FROM d.INFORMATION_SCHEMA.COLUMNS"))
        .containsExactly("INT64", "STRING");
    assertThatThrownBy(() -> assay.sql("INSERT e.t SELECT code FROM `t.csv` WHERE n = 1"))
        .hasMessageContaining("is INT64, and this is STRING");
  }

  @Test
  void aStoredFunctionServesRecipesChecksAndLaterSessions() {
    write("in.csv", "name,kind\n Tea ,1\nCAKE,2\n");
    write("kinds.csv", "kind,label\n1,drink\n2,food\n");
    assay.sql(
        """
        CREATE FUNCTION shop.tidy(s ANY TYPE) AS (LOWER(TRIM(s)));
        CREATE FUNCTION shop.label(k INT64) AS ((SELECT MAX(label) FROM `kinds.csv` WHERE kind = k))""");
    for (String mode : List.of("replace", "view")) {
      Path recipe =
          write(
              "sub/r.recipe.yaml",
              """
              assay: 1
              source: ../in.csv
              steps:
                - set: {name: shop.tidy(name), kind: shop.label(kind)}
              destination: {table: shop.by_%s, mode: %s}
              """
                  .formatted(mode, mode));
      try (Assay later = Assay.open(new Settings().directory(folder))) {
        later.run(recipe);
      }
      assertThat(rowsOf("shop.by_" + mode)).containsExactlyInAnyOrder("tea|drink", "cake|food");
    }
    Path checks =
        write(
            "c.checks.yaml",
            "assay: 1\nsource: in.csv\nrules:\n  - {name: tea, expect: shop.tidy(name) = 'tea'}\n");
    assertThat(assay.check(checks).reasons()).singleElement().returns(1L, each -> each.rows());
    assertThat(lines("SELECT shop.tidy(name) FROM `in.csv`")).containsExactly("tea", "cake");
  }

  @Test
  void aRecipeObeysAndKeepsWhatATableDeclares() {
    assay.sql("CREATE TABLE d.t (id INT64 NOT NULL, note STRING DEFAULT 'none')");
    Path recipe =
        write(
            "r.recipe.yaml",
            "assay: 1\nsource: in.csv\nsteps: []\ndestination: {table: d.t, mode: append}\n");
    write("in.csv", "id,note\n1,a\n,b\n");
    assertThatThrownBy(() -> assay.run(recipe)).hasMessageContaining("is NOT NULL");
    write("in.csv", "id,note\n1,a\n");
    assay.run(recipe);
    assertThat(lines("INSERT d.t (id) VALUES (2); SELECT * FROM d.t"))
        .containsExactly("1|a", "2|none");
  }

  @Test
  void anOldDeclarationNeverRoundsWhatARecipeWrites() {
    assay.sql("CREATE TABLE d.t AS SELECT NUMERIC '1.5' AS m");
    write("in.csv", "n\n1\n");
    assay.run(
        write(
            "r.recipe.yaml",
            """
            assay: 1
            source: in.csv
            steps:
              - sql: SELECT BIGNUMERIC '0.000000000001' AS m FROM input
            destination: {table: d.t}
            """));
    assertThat(rowsOf("d.t")).containsExactly("0.000000000001");
  }

  @Test
  void anOptionsExpressionCallsAStoredFunction() {
    write("in.csv", "n\n1\n2\n3\n");
    assay.sql("CREATE FUNCTION d.odd(n INT64) AS (MOD(n, 2) = 1)");
    assertThat(
            assay
                .profile(assay.source("in.csv"), ProfileOptions.DEFAULT.withWhere("d.odd(n)"))
                .rows())
        .isEqualTo(2);
  }

  @Test
  void aLongChainOfCallsStaysSmall() {
    StringBuilder script =
        new StringBuilder("CREATE TEMP FUNCTION f0(n INT64) AS (n + n - n + 1);");
    for (int i = 1; i <= 5; i++) {
      script.append("CREATE TEMP FUNCTION f%d(n INT64) AS (f%d(f%<d(n)));".formatted(i, i - 1));
    }
    assertThat(lines(script + "SELECT f5(n) FROM UNNEST([10]) AS n")).containsExactly("42");
  }

  @Test
  void whatIsStoredKeepsTheValuesOfItsParameters() {
    Settings given =
        new Settings()
            .directory(folder)
            .parameter(ParameterText.parse("n:INT64=-4"))
            .parameter("city", "O'Hare\"; --");
    try (Assay first = Assay.open(given)) {
      first.sql(
          "CREATE FUNCTION d.f() AS (1-@n); CREATE VIEW d.v AS SELECT @city AS city, '@n' AS text");
    }
    assertThat(lines("SELECT d.f(), * FROM d.v")).containsExactly("5|O'Hare\"; --|@n");
  }

  @Test
  void aScriptThatFailsOrEndsInATransactionKeepsOnlyWhatItCommitted() {
    assertThatThrownBy(
        () ->
            assay.sql(
                "CREATE TABLE d.t AS SELECT 1 AS n; BEGIN; DELETE d.t WHERE TRUE; SELECT 1 / 0"));
    assay.sql("BEGIN; INSERT d.t VALUES (2); INSERT d.t VALUES (3)");
    assertThat(rowsOf("d.t")).containsExactly("1");
    assertThat(folder.resolve(".assay/tables").toFile().list()).hasSize(1);
  }

  @Test
  void aDryRunAddsUpEveryStatementAndChangesNothing() {
    write("t.csv", Fixtures.csv("n,note", 100, i -> i + ",abc"));
    assay.sql("CREATE TABLE d.kept AS SELECT * FROM UNNEST([1, 2]) AS n");
    try (Assay dry = Assay.open(new Settings().directory(folder).dryRun())) {
      String script =
          """
          DECLARE top INT64 DEFAULT (SELECT MAX(n) FROM `t.csv`);
          CREATE TABLE d.notes AS SELECT note FROM `t.csv`;
          IF top > 5 THEN DELETE d.kept WHERE n = 1; ELSE INSERT d.notes SELECT note FROM `t.csv`; END IF;
          """;
      assertThatThrownBy(() -> dry.sql(script + "SELECT note FROM d.notes"))
          .isInstanceOfSatisfying(
              DryRun.class,
              stop -> assertThat(stop.cost().bytes()).isEqualTo(800 + 500 + 16 + 500));
      assertThatThrownBy(() -> dry.sql(script + "SELECT nope FROM d.notes"))
          .hasMessageStartingWith("query:4:8");
    }
    assertThat(lines("SELECT table_name FROM d.INFORMATION_SCHEMA.TABLES")).containsExactly("kept");
    assertThat(rowsOf("d.kept")).containsExactly("1", "2");
  }

  @Test
  void effectsAreKnownWithoutRunning() {
    assay.sql("CREATE PROCEDURE d.archive() BEGIN INSERT d.old SELECT * FROM d.live; END");
    String script =
        """
        DECLARE n DEFAULT (SELECT COUNT(*) FROM `a.csv`);
        CREATE TEMP TABLE work AS WITH c AS (SELECT * FROM d.raw) SELECT * FROM c;
        IF n > 0 THEN CREATE TABLE d.made AS SELECT d.f(x) FROM work; ELSE CALL d.archive(); END IF;
        MERGE d.made USING d.more ON FALSE WHEN MATCHED THEN DELETE;
        EXECUTE IMMEDIATE 'DROP TABLE d.gone'""";
    try (Session session = new Session(new Settings().directory(folder))) {
      assertThat(ScriptEffects.of(session, script, Place.startOf("s")))
          .isEqualTo(
              new ScriptEffects(
                  List.of("a.csv", "d.raw", "d.live", "d.old", "d.more"),
                  List.of("d.made", "d.old", "d.gone"),
                  List.of(),
                  true));
      assertThat(ScriptEffects.of(session, "EXECUTE IMMEDIATE @q", Place.startOf("s")).complete())
          .isFalse();
    }
  }

  @Test
  void anEndlessLoopCanBeCancelledAndNoHandlerCatchesThat() {
    CompletableFuture<?> running =
        CompletableFuture.runAsync(
            () -> assay.sql("LOOP BEGIN LOOP END LOOP; EXCEPTION WHEN ERROR THEN END; END LOOP"));
    while (!running.isDone()) {
      assay.cancel();
      Thread.onSpinWait();
    }
    assertThatThrownBy(running::join).hasMessageContaining("Cancelled");
  }

  @Test
  void aBuildDefinesFunctionsFirstAndSeesThemChange() {
    write("in.csv", "n\n1\n");
    write(
        "a.recipe.yaml",
        "assay: 1\nsource: in.csv\nsteps:\n  - set: {n: d.more(n)}\ndestination: {table: d.day_1}\n");
    write("0.sql", "CREATE OR REPLACE TABLE d.total AS SELECT SUM(n) AS n FROM `d.day_*`");
    for (int step : List.of(10, 20)) {
      write("z.sql", "CREATE OR REPLACE FUNCTION d.more(n INT64) AS (n + " + step + ")");
      assay.build(folder);
      assertThat(rowsOf("d.total")).containsExactly("" + (step + 1));
    }
  }
}
