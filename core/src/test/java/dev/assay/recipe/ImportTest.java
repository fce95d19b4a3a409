package dev.assay.recipe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.testing.InFolder;
import dev.assay.testing.RandomRecipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImportTest extends InFolder {
  private static final String CONFIG =
      "config {type: 'dataPreparation', dataset: \"shop\", // where\n name:\"clean\", errorTable: {name: \"errors\"},}\n";

  @BeforeEach
  void makeTables() {
    assay.sql(
        """
        CREATE TABLE shop.raw AS SELECT 1 AS id, ' a ' AS name, 5 AS n UNION ALL SELECT 2, 'b', 6
          UNION ALL SELECT 2, 'b', 6 UNION ALL SELECT -1, NULL, 7;
        CREATE TABLE shop.towns AS SELECT 1 AS id, 'York' AS town UNION ALL SELECT 1, 'Hull'""");
  }

  private Path imported(String name, String text) {
    return write("p.recipe.yaml", assay.importRecipe(write(name, text)));
  }

  private static List<String> verbs(RunResult result) {
    return result.steps().stream().map(StepAccount::verb).toList();
  }

  /** The rows that are expected are those of the query itself. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '~',
      textBlock =
"""
FROM `shop.raw` |> SET name = TRIM(name), n = IF(n = 5, id, n) |> ${EXPECT} id > 0 |> DISTINCT ¦ set validate dedupe
FROM ${ref("shop", "raw")} |> EXTEND CAST(n AS STRING) AS s, '|> -- ,' AS `a b` |> DROP n |> RENAME s AS t ¦ set drop rename
FROM shop.raw AS L |> WHERE L.id > 0 |> ${EXPECT} L.n < 6 |> SELECT L.n, name ¦ filter validate keep
FROM shop.raw |> AGGREGATE SUM(n) AS total GROUP BY id, name IS NULL AS blank ¦ aggregate
FROM shop.raw |> AGGREGATE COUNT(*) GROUP AND ORDER BY id ¦ sql
FROM shop.raw |> WHERE ROW_NUMBER() OVER (PARTITION BY id) = 1 |> ORDER BY n DESC |> LIMIT 2 |> SET n = 0 ¦ filter sql set
FROM shop.raw AS L |> SET n = 1 |> LEFT JOIN shop.towns AS R ON L.id = R.id |> SET n = 2 |> SELECT L.id, R.town |> ${EXPECT} town != 'Hull' ¦ set sql validate
FROM shop.raw ${when(false, "|> DROP n", "|> DROP id")} ¦ drop
SELECT raw.id, town FROM shop.raw JOIN shop.towns USING (id) |> WHERE town = 'York' ¦ sql filter
""")
  void aPreparationGivesTheSameRowsAsARecipeAndBackAgain(String body, String verbs) {
    Path recipe = imported("p.dp.sqlx", CONFIG + body);
    assertThat(verbs(assay.run(recipe))).containsExactly(verbs.split(" "));
    List<String> expected =
        lines(
            body.replace("${EXPECT}", "WHERE")
                .replaceAll("\\$\\{ref.*?}", "shop.raw")
                .replaceAll("\\$\\{when.*}", "|> DROP id"));
    assertThat(rowsOf("shop.clean")).containsExactlyInAnyOrderElementsOf(expected);
    assay.sql("DROP TABLE shop.clean");
    assay.run(
        imported(
            "again.dp.sqlx",
            assay.compile(recipe, Optional.empty(), RecipeCompiler.Target.DATAPREP)));
    assertThat(rowsOf("shop.clean")).containsExactlyInAnyOrderElementsOf(expected);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
  void aRecipeGivesTheSameRowsAsAPreparation(int seed) {
    RandomRecipe.Variant stored =
        new RandomRecipe.Variant(RandomRecipe.PLAIN_NAMES, "", false, RandomRecipe.Shape.STORED);
    String text = new RandomRecipe(100 + seed, stored).write(folder);
    assay.sql("CREATE TABLE t AS FROM `t.csv`; CREATE TABLE side AS FROM `side.csv`");
    Path recipe = write("r.recipe.yaml", text + "destination: {table: result, allow_empty: true}");
    boolean queryAfterRejection = false;
    boolean rejects = false;
    for (String verb : verbs(assay.run(recipe))) {
      queryAfterRejection |= rejects && verb.equals("sql");
      rejects |= verb.matches("validate|cast");
    }
    if (queryAfterRejection) {
      assertThatThrownBy(
              () -> assay.compile(recipe, Optional.empty(), RecipeCompiler.Target.DATAPREP))
          .hasMessageContaining("after a step that rejects rows");
      return;
    }
    String body =
        assay.compile(recipe, Optional.empty(), RecipeCompiler.Target.DATAPREP)
            .split("\n}\n", 2)[1];
    assertThat(lines(body.replace("${EXPECT}", "WHERE")))
        .as(body)
        .containsExactlyInAnyOrderElementsOf(rowsOf("result"));
  }

  @Test
  void commentsBecomeReasonsAndFailingRowsGoToTheErrorTable() {
    Path recipe =
        imported(
            "p.dp.sqlx",
            CONFIG + "FROM shop.raw\n-- Ids are positive: it's a rule\n|> ${EXPECT} id > 0\n");
    assertThat(recipe).content().contains("why: \"Ids are positive: it's a rule\"");
    assay.run(recipe);
    assertThat(lines("SELECT id FROM shop.errors")).containsExactly("-1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
"""
mode: "REPLACE_TABLE" ¦ 2|tie 0|old 3|new
mode: "APPEND" ¦ 1|a 2|b 2|tie 0|old 3|new
mode: "MAXIMUM", incrementalColumn: "id" ¦ 1|a 2|b 3|new
mode: "UNIQUE", incrementalColumn: "id" ¦ 1|a 2|b 0|old 3|new
mode: "MERGE", uniqueKey: ["id"] ¦ 1|a 2|tie 0|old 3|new
""")
  void eachLoadModeKeepsItsMeaning(String mode, String expected) {
    assay.sql(
        """
        CREATE TABLE shop.p AS SELECT 1 AS id, 'a' AS v UNION ALL SELECT 2, 'b';
        CREATE TABLE shop.batch AS SELECT 2 AS id, 'tie' AS v UNION ALL SELECT 0, 'old' UNION ALL SELECT 3, 'new'""");
    assay.run(
        imported(
            "p.dp.sqlx",
            "config {type: \"dataPreparation\", dataset: \"shop\", loadMode: {"
                + mode
                + "}}\nFROM shop.batch"));
    assertThat(rowsOf("shop.p")).containsExactlyInAnyOrder(expected.split(" "));
  }

  @Test
  void theOlderYamlHasNodesAndJoins() {
    assay.run(
        imported(
            "p.dp.yaml",
            """
            configuration: {defaults: {dataset: shop}, errorTable: {table: errors}}
            nodes:
              - id: left
                source: {table: {table: raw}}
                steps:
                  - {description: Trim, columnStep: {columnName: name, expression: {sql: TRIM(name)}}}
                  - filter_step: {expression: {sql: id > 0}, filter_type: VALIDATION}
              - {id: right, source: {table: {dataset: shop, table: towns}}}
              - id: both
                source:
                  join:
                    leftNodeId: left
                    rightNodeId: right
                    joinType: JOIN_TYPE_INNER
                    joinCondition: {expression: {sql: L.id = R.id}}
                steps: [{keepColumnsStep: {columns: [name, town]}}]
                destination: {table: {table: clean}}
            """));
    assertThat(rowsOf("shop.clean")).containsExactly("a|York", "a|Hull");
    assertThat(rowsOf("shop.errors")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '~',
      textBlock =
"""
FROM shop.raw |> WHERE n > ${helpers.least()} ¦ p.dp.sqlx:3
FROM shop.raw |> SET n = ¦ p.dp.sqlx:3
js { const x = 1; } FROM shop.raw ¦ A js block
FROM shop.raw AS L |> SET n = 0 |> WHERE L.n > 5 ¦ before an earlier step changed it
FROM shop.raw |> JOIN shop.towns AS R USING (id) |> ${EXPECT} R.town != '' ¦ Move it after the SELECT
""")
  void whatWouldNotGiveTheSameRowsIsRefused(String body, String words) {
    assertThatThrownBy(() -> imported("p.dp.sqlx", CONFIG + body)).hasMessageContaining(words);
  }
}
