package dev.assay.recipe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.destination.RunStopped;
import dev.assay.testing.InFolder;
import dev.assay.testing.PlainDuckDb;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A view, and SQL that is compiled, raise the errors that would stop the run. */
class ViewsTest extends InFolder {
  private Path recipe(String steps, String more) {
    write("t.csv", "id,v\n1,1\n2,2\n");
    write("o.csv", "id,label\n1,one\n");
    return write(
        "r.recipe.yaml",
        "assay: 1\nsource: t.csv\nsteps: ["
            + steps
            + "]\ndestination: {table: clean, mode: view}\n"
            + more);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '~',
      textBlock =
"""
{cast: {v: NUMERIC}} ¦ t.csv ¦ id,v 1,1 3,oops ¦ v is 'oops'
{validate: {expect: v < 5, reason: too big}} ¦ t.csv ¦ id,v 3,9 ¦ too big
{validate: v * 2 >= MAX(v) OVER ()} ¦ t.csv ¦ id,v 1,1 3,9 ¦ Step 1 rejects
{join: {with: o.csv, using: [id]}} ¦ o.csv ¦ id,label 1,one 1,uno ¦ id 1 matches 2 rows
{map: {column: id, lookup: o.csv, into: label}} ¦ o.csv ¦ id,label 1,one 1,uno ¦ more than one result
{join: {with: {source: o.csv, steps: [{validate: id > 0}]}, using: [id]}} ¦ o.csv ¦ id,label -1,x ¦ fails id > 0
{correct: {key: {id: 1}, column: v, from: 1, to: 5}} ¦ t.csv ¦ id,v 1,7 ¦ no longer has v 1
""")
  void whenTheDataGoesBad(String steps, String file, String lines, String words)
      throws SQLException {
    Path recipe = recipe(steps, "");
    assay.run(recipe);
    assertThat(lines("SELECT COUNT(*) FROM clean")).containsExactly("2");
    write(file, lines.replace(' ', '\n') + "\n");
    assertThatThrownBy(() -> assay.run(recipe))
        .isInstanceOf(RunStopped.class)
        .hasMessageContaining(words);
    for (String query :
        List.of("SELECT COUNT(*) FROM clean", "SELECT id FROM clean WHERE id = 3")) {
      assertThatThrownBy(() -> lines(query)).hasMessageContaining(words);
    }
    String sql = assay.compile(recipe, Optional.empty(), RecipeCompiler.Target.DUCKDB);
    try (PlainDuckDb duck = new PlainDuckDb()) {
      assertThatThrownBy(() -> duck.lines(sql, "")).hasMessageContaining(words);
    }
  }

  @Test
  void aRowThatAnEarlierStepRemovesRaisesNothing() {
    assay.run(recipe("{filter: id < 3}, {validate: v < 5}", ""));
    write("t.csv", "id,v\n1,1\n3,9\n");
    assertThat(rowsOf("clean")).containsExactly("1|1");
  }

  @Test
  void withRejectsOnlyTooManyRaise() {
    assay.run(recipe("{validate: v < 5}", "rejects: {path: bad.csv, max: 50%}"));
    write("t.csv", "id,v\n1,1\n3,9\n");
    assertThat(rowsOf("clean")).containsExactly("1|1");
    write("t.csv", "id,v\n1,1\n3,9\n4,9\n");
    assertThatThrownBy(() -> rowsOf("clean")).hasMessageContaining("More than 50%");
  }

  @Test
  void compiledSqlLeavesOutTheRowsThatMissADeclaredType() throws SQLException {
    write("t.csv", "id,v\n1,1\n2,N/A\n3,oops\n4,007\n");
    write("o.csv", "id\n1\n2\n3\n");
    Path recipe =
        write(
            "r.recipe.yaml",
            "{assay: 1, source: {path: t.csv, types: {v: INT64}}, steps: [{filter: 'id IN (SELECT id FROM `o.csv`) OR v = 7'}], rejects: {path: bad.csv}, destination: {path: out.parquet}}");
    assay.run(recipe);
    try (PlainDuckDb duck = new PlainDuckDb()) {
      assertThat(
              duck.lines(assay.compile(recipe, Optional.empty(), RecipeCompiler.Target.DUCKDB), ""))
          .containsExactlyInAnyOrder("1|1", "2|null", "4|7")
          .containsExactlyInAnyOrderElementsOf(duck.lines(folder.resolve("out.parquet"), ""));
    }
  }

  @Test
  void compileSaysWhereSqlCannotReadTheFileAlike() throws IOException {
    Path recipe = recipe("", "");
    Files.writeString(folder.resolve("t.csv"), "id,v\n1,é\n", StandardCharsets.UTF_16);
    assertThat(assay.compile(recipe, Optional.empty(), RecipeCompiler.Target.DUCKDB))
        .startsWith("-- SQL cannot read t.csv");
  }
}
