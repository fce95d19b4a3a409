package dev.assay.recipe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.destination.RunStopped;
import dev.assay.error.Place;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepsTest extends InFolder {
  private static final String TABLE =
      "id,v,at_text\n1,\"2,8\",31.01.2026 10:00\n2,3,01.02.2026 09:30\n2,4.5,bad\n";

  @BeforeEach
  void writeTables() {
    write("t.csv", TABLE);
    write("o.csv", "id,label\n2,two\n9,nine\n");
  }

  private Path recipe(String steps) {
    return write(
        "r.recipe.yaml",
        "assay: 1\nsource: t.csv\nsteps: ["
            + steps
            + "]\nrejects: {path: rejects.csv, max: 100%}\ndestination: {path: out.csv}\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '~',
      textBlock =
"""
{set: {id: id + 1, old: id}}, {keep: [id, old]} ¦ 2,1 3,2 3,2
{set: {id: SUM(id) OVER ()}}, {keep: [id]} ¦ 5 5 5
{cast: {v: NUMERIC}}, {keep: [v]} ¦ 3 4.5
{cast: {v: {type: INT64, on_error: null}}}, {keep: [id, v]} ¦ 1, 2,3 2,
{cast: {at_text: {type: TIMESTAMP, format: '%d.%m.%Y %H:%M', timezone: Europe/Berlin}}}, {keep: [at_text]} ¦ 2026-01-31T09:00:00Z 2026-02-01T08:30:00Z
{dedupe: {key: [id], keep: last}}, {drop: [at_text]} ¦ 1,"2,8" 2,4.5
{dedupe: {key: [id], order_by: [v DESC]}}, {filter: id = 2}, {keep: [v]} ¦ 4.5
{set: {id: CAST(id AS STRING)}}, {map: {column: id, values: {one: [1]}}}, {keep: [id]} ¦ one 2 2
{join: {type: inner, with: o.csv, using: [id]}}, {keep: [v, label]} ¦ 3,two 4.5,two
{join: {type: anti, with: o.csv, using: [id]}}, {keep: [id]} ¦ 1
{dedupe: [id]}, {join: {type: full, with: o.csv, as: o, on: id = o.id}}, {keep: [id, o_id]} ¦ 1, 2,2 ,9
{filter: id = 1}, {join: {type: cross, with: o.csv}}, {keep: [label]} ¦ two nine
{set: {j: "CONCAT('{\\"a\\": ', id, '}')"}}, {flatten: {column: j, prefix: j_}}, {keep: [j_a]} ¦ 1 2 2
{sql: 'SELECT id, COUNT(*) AS n FROM input GROUP BY id ORDER BY id'} ¦ 1,1 2,2
{filter: id != 1}, {set: {x: 6 / (id - 1)}}, {keep: [x]} ¦ 6 6
{set: {ID: id * 2}}, {map: {column: id, values: {8: [2]}, into: V}}, {drop: [at_text]} ¦ 2,8 4,4 4,4
{cast: {v: {type: STRING, missing: [3]}}}, {keep: [id, v]} ¦ 1,"2,8" 2, 2,4.5
{filter: id = 2}, {join: {type: right, with: o.csv, as: v, using: id}}, {keep: [id, label]} ¦ 2,two 2,two 9,nine
""")
  void theRunAndItsCompiledSqlGiveTheSameRows(String steps, String expected) throws IOException {
    Path recipe = recipe(steps);
    assay.run(recipe);
    assertThat(
            Files.readAllLines(folder.resolve("out.csv")).stream()
                .skip(1)
                .map(line -> line.replaceFirst("^6\\.0$", "6")))
        .containsExactly(expected.split(" "));
    assay.table("t", assay.source("t.csv")).table("o", assay.source("o.csv"));
    assay.sql(
        assay.compile(recipe, Optional.empty(), RecipeCompiler.Target.BIGQUERY),
        Place.startOf("compiled"),
        folder.resolve("plain.csv"));
    assertThat(Files.readAllLines(folder.resolve("plain.csv")))
        .containsExactlyInAnyOrderElementsOf(Files.readAllLines(folder.resolve("out.csv")));
  }

  @Test
  void aSafeCastThatLosesACellShows() {
    assertThat(assay.run(recipe("{set: {v: SAFE_CAST(v AS NUMERIC)}}")).steps().get(0).nulled())
        .isEqualTo(Map.of("v", 1L));
  }

  @Test
  void accountingCostsNoScanForEachStep() {
    IntFunction<Integer> queries =
        steps -> {
          int before = assay.session().engines().current().queriesRun();
          assay.run(
              recipe(
                  String.join(
                      ", ", Collections.nCopies(steps, "{set: {id: id + 1}}, {filter: id > 0}"))));
          return assay.session().engines().current().queriesRun() - before;
        };
    assertThat(queries.apply(10)).isEqualTo(queries.apply(1));
  }

  @Test
  void aRejectedRowIsWrittenWholeOrStopsTheRun() throws IOException {
    Path recipe = recipe("{validate: {expect: id > 1, reason: too small}}");
    assay.run(recipe);
    assertThat(folder.resolve("rejects.csv"))
        .content()
        .contains("too small", "1,\"2,8\",31.01.2026 10:00");
    Files.writeString(recipe, Files.readString(recipe).replaceFirst("rejects.*\n", ""));
    assertThatThrownBy(() -> assay.run(recipe))
        .isInstanceOf(RunStopped.class)
        .hasMessageContaining("too small");
  }

  @Test
  void aCorrectionWhoseRowIsGoneStopsTheRun() {
    assertThatThrownBy(
            () -> assay.run(recipe("{correct: {key: {id: 1}, column: v, from: '9', to: '1'}}")))
        .isInstanceOf(RunStopped.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''             | 2 rows with id = 2 have that value
          occurrence: 3, | there is no occurrence 3
          occurrence: 0, | from 1
          """)
  void aCorrectionAmongEqualRowsMustNameOneThatIsThere(String occurrence, String message) {
    write("t.csv", "id,v\n2,a\n2,a\n2,b\n");
    Path recipe = recipe("{correct: {key: {id: 2}, " + occurrence + " column: v, from: a, to: c}}");
    assertThatThrownBy(() -> assay.run(recipe)).hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '~',
      textBlock =
"""
{filter: id > 1}, {dedupe: {}} ¦ 3
{join: {type: cross, with: o.csv}} ¦ 3 3
{join: {type: full, with: o.csv, using: [id]}} ¦ 3 0
{set: {n: '[1, 2]'}}, {unnest: n} ¦ 3 3
{set: {n: '[1, 2]'}}, {unnest: n}, {dedupe: {}}, {join: {type: cross, with: o.csv}}, {filter: label = 'two'}, {keep: [at_text]} ¦ 3 3
{union: t.csv}, {set: {id: SUM(id) OVER ()}}, {dedupe: {}} ¦ 3
{filter: id > 1}, {union: t.csv} ¦ 3 0
{union: t.csv}, {aggregate: {by: [at_text]}} ¦ 0
{union: t.csv}, {sql: SELECT DISTINCT * FROM input}, {union: t.csv} ¦ 0 0
""")
  void aRejectHasTheNumberOfTheSourcesRowThatItComesFrom(String steps, String numbers) {
    assay.run(recipe(steps + ", {validate: at_text != 'bad'}"));
    assertThat(lines("SELECT IFNULL(SAFE_CAST(`row` AS INT64), 0) FROM `rejects.csv`"))
        .containsExactly(numbers.split(" "));
  }

  @Test
  void aMistakeInALateStepIsFoundBeforeAnythingIsWritten() {
    assertThatThrownBy(() -> assay.run(recipe("{drop: [v]}, {filter: v = '3'}")))
        .hasMessageContaining("r.recipe.yaml:3:31");
    assertThat(folder.resolve("rejects.csv")).doesNotExist();
  }

  @Test
  void compilesForDbtAndDataform() {
    Path recipe = recipe("{filter: id > 1, why: The first is a test.}");
    assertThat(assay.compile(recipe, Optional.empty(), RecipeCompiler.Target.DBT))
        .contains("{{", "-- The first is a test.", "step_1_filter AS");
    assertThat(assay.compile(recipe, Optional.empty(), RecipeCompiler.Target.DATAFORM))
        .contains("config {", "dataform.projectConfig.defaultSchema");
  }

  @Test
  void aDbtModelKeepsJinjaOutOfItsCommentsAndMergesNullKeys() {
    Path recipe =
        write(
            "m.recipe.yaml",
            "{assay: 1, source: t.csv, steps: [{rename: {id: 'the (id)'}, why: '{{ a }} {% b {# c'}], destination: {table: m, mode: merge, key: ['the (id)']}}");
    assertThat(assay.compile(recipe, Optional.empty(), RecipeCompiler.Target.DBT))
        .contains("-- {{ '{{' }} a }} {{ '{%' }} b {{ '{#' }} c")
        .contains("unique_key=[\"`the _28_id_29_`\"]", "WHERE (`the _28_id_29_` IS NULL)")
        .doesNotContain("source(");
  }

  @Test
  void aLateCellThatBreaksADeclaredTypeIsRejectedAndALateSpellingIsRead() {
    write(
        "long.csv",
        Fixtures.csv(
            "n,amount",
            200_000,
            i ->
                i
                    + ","
                    + (i == 123_457 ? "oops" : i == 150_001 ? "007" : i == 160_001 ? "N/A" : "1")));
    RunResult result =
        assay.run(
            write(
                "long.yaml",
                "{assay: 1, source: {path: long.csv, types: {amount: INT64}}, steps: [], rejects: {path: bad.csv}, destination: {path: long.parquet}}"));
    assertThat(result.rowsRejected()).isEqualTo(1);
    assertThat(lines("SELECT COUNT(*), SUM(amount) FROM `long.parquet`"))
        .containsExactly("199999|200004");
  }

  @Test
  void anAuditReadsALateNumberOfMoreDigits() {
    write(
        "long.csv",
        Fixtures.csv(
            "n,amount", 200_000, i -> i + "," + (i == 123_457 ? "x123456789.12345" : "x1.5")));
    write(
        "audit.yaml",
        "{assay: 1, columns: {amount: {type: NUMERIC, required: true}}, measure: {sum: amount}}");
    RunResult result =
        assay.run(
            write(
                "long.yaml",
                "{assay: 1, source: long.csv, steps: [{set: {amount: 'SUBSTR(amount, 2)'}}], checks: audit.yaml, destination: {path: long.parquet}}"));
    assertThat(result.checks().orElseThrow().undoubtedTotal().orElseThrow())
        .isEqualByComparingTo("123756787.62345");
  }

  @Test
  void oneBadCellDoesNotRejectTheRest() {
    write(
        "t.csv",
        "a,t\n\"1,200.50\",2026-06-01 01:30\n\"3,000.25\",2026-06-01 02:30\n7.00,2026-06-02 02:30\noops,oops\n");

    assertThat(assay.run(recipe("{cast: {a: NUMERIC, t: DATETIME}}")).rowsOut()).isEqualTo(3);
    assertThat(lines("SELECT SUM(a) FROM `out.csv`")).containsExactly("4207.75");
  }

  @Test
  void aLabelLeavesItsNumbersInOrder() {
    write("t.csv", "id,version\n1,10\n1,9\n");

    assay.run(
        recipe(
            "{dedupe: {key: [id], keep: last, order_by: version}}, {map: {column: version, values: {first: [1]}, into: label}}"));

    assertThat(rowsOf("out.csv")).containsExactly("1|10|10");
  }

  @Test
  void aQueryShowsTheCellsThatItLoses() {
    assertThat(
            assay
                .run(recipe("{sql: 'SELECT * REPLACE (SAFE_CAST(v AS NUMERIC) AS v) FROM input'}"))
                .json()
                .get("steps")
                .get(0)
                .get("cells_nulled")
                .asLong())
        .isEqualTo(1);
  }

  @Test
  void numbersAreNeverOrderedAsText() {
    write("t.csv", "qty,most\n9,10\n100,20\n5,lots\n");

    assertThatThrownBy(() -> assay.run(recipe("{filter: qty > most}")))
        .hasMessageContaining("'lots'");
  }
}
