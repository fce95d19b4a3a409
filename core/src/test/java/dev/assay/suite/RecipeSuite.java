package dev.assay.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.destination.RunStopped;
import dev.assay.error.AssayException;
import dev.assay.recipe.Preview;
import dev.assay.recipe.RunResult;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

/** Recipes, with results worked out by hand. */
public abstract class RecipeSuite extends EngineSuite {
  protected RecipeSuite(TestedEngine engine) {
    super(engine);
  }

  private RunResult run(String recipe) {
    return assay.run(write("r.recipe.yaml", "assay: 1\n" + recipe));
  }

  private List<String> rowsOf(String location) {
    assay.table("result", assay.source(location));
    return lines("SELECT * FROM result ORDER BY 1, 2");
  }

  @Test
  void accountsForEveryRow() throws IOException {
    write("orders.csv", Fixtures.orders());
    write("names.csv", "country,name\nDE,Germany\nNA,Namibia\n");
    RunResult result =
        run(
"""
source: orders.csv
measure: {name: revenue, sum: SAFE_CAST(amount AS NUMERIC)}
steps:
  - dedupe: {key: [id]}
  - map: {column: plan, values: {Plus: [PLUS]}}
  - cast: {amount: NUMERIC}
  - validate: {expect: amount > 0, reason: not positive}
  - filter: day < '2026-04-01'
  - join: {type: left, with: names.csv, as: n, on: country = n.country}
  - aggregate: {by: [name, plan], set: {total: SUM(amount)}}
rejects: {path: rejects.csv}
destination: {path: out.parquet}
""");
    assertThat(result.steps())
        .map(step -> step.counts().rowsOut())
        .containsExactly(65L, 65L, 63L, 62L, 61L, 61L, 6L);
    assertThat(result.steps().get(5).unmatched()).hasValue(20);
    assertThat(result.steps().get(0).measureAfter().orElseThrow()).isEqualByComparingTo("610");
    assertThat(Files.readAllLines(folder.resolve("rejects.csv"))).hasSize(4);
    assertThat(rowsOf("out.parquet"))
        .containsExactly(
            "NULL|Plus|100",
            "NULL|Solo|100",
            "Germany|Plus|110",
            "Germany|Solo|100",
            "Namibia|Plus|100",
            "Namibia|Solo|100");
  }

  @Test
  void rejectsNameTheirRowsInTheSourceAfterAUnion() throws IOException {
    String recipe =
"""
source: a.csv
steps: [{union: b.csv}, {validate: {expect: id != 7, reason: odd}}]
rejects: {path: rejects.csv, max: 100%}
destination: {path: out.csv, mode: incremental, column: id}
""";
    write("a.csv", "id\n5\n");
    write("b.csv", "id\n6\n");
    run(recipe);
    write("a.csv", "id\n8\n7\n1\n");
    write("b.csv", "id\n2\n");
    run(recipe);
    assertThat(Files.readAllLines(folder.resolve("rejects.csv")))
        .containsExactly(
            "id,step,reason,row",
            "7,2,odd,2",
            "1,destination,late: id is below the high mark,3",
            "2,destination,late: id is below the high mark,");
  }

  @Test
  void reshapesAndKeepsFileOrder() throws IOException {
    write("a.csv", "id,info,tags\n2,\"{\"\"size\"\": 5}\",x;y\n1,\"{\"\"size\"\": 6}\",z\n");
    write("b.csv", "id,info,tags\n0,{},w\n");
    run(
"""
source: a.csv
steps:
  - union: b.csv
  - correct: {key: {id: 1}, column: tags, from: z, to: q}
  - set: {size: "JSON_VALUE(info, '$.size')", tags: "SPLIT(tags, ';')"}
  - unnest: tags
  - rename: {tags: tag}
  - drop: [info]
destination: {path: out.csv}
""");
    assertThat(Files.readAllLines(folder.resolve("out.csv")))
        .containsExactly("id,tag,size", "2,x,5", "2,y,5", "1,q,6", "0,w,");
  }

  @Test
  void correctsOneOfSeveralEqualRows() throws IOException {
    String rows = "k,v\nb,1\na,1\na,2\na,1\na,1\n";
    String recipe =
        "source: '%s'\nsteps: [{correct: {key: {k: a}, occurrence: 2, column: v, from: 1, to: 9}}]\ndestination: {path: %s}\n";
    write("a.csv", rows);
    run(recipe.formatted("a.csv", "out.csv"));
    assertThat(Files.readAllLines(folder.resolve("out.csv")))
        .containsExactly("k,v", "b,1", "a,1", "a,2", "a,9", "a,1");
    run(recipe.formatted(stored(rows), "out.parquet"));
    assertThat(rowsOf("out.parquet")).containsExactly("a|1", "a|1", "a|2", "a|9", "b|1");
  }

  @Test
  void aJoinThatWouldMultiplyRowsStops() {
    write("a.csv", "k\n1\n2\n");
    write("b.csv", "k,v\n1,a\n1,b\n");
    assertThatThrownBy(
            () ->
                run(
                    "source: a.csv\nsteps: [{join: {with: b.csv, as: b, on: k = b.k}}]\ndestination: {path: out.csv}\n"))
        .isInstanceOf(RunStopped.class);
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  @Test
  void mergesIntoATableAndARerunChangesNothing() {
    String table = stored("k,v\n1,a\n,b\n");
    write("new.csv", "k,v\n,c\n2,d\n");
    String recipe =
        "source: new.csv\nsteps: []\ndestination: {table: '"
            + table
            + "', mode: merge, key: [k]}\n";
    assertThat(run(recipe).destination().updated()).isEqualTo(1);
    assertThat(run(recipe).destination().changed()).isFalse();
    assertThat(rowsOf(table)).containsExactly("NULL|c", "1|a", "2|d");
  }

  @Test
  void loadsIncrementallyAndRefusesTheSameAppendTwice() {
    String table = stored("n,v\n1,a\n2,b\n");
    write("new.csv", "n,v\n1,a\n2,b\n2,c\n3,d\n");
    run(
        "source: new.csv\nsteps: []\ndestination: {table: '"
            + table
            + "', mode: incremental, column: n}\n");
    write("more.csv", "n,v\n9,z\n");
    String append =
        "source: more.csv\nsteps: []\ndestination: {table: '" + table + "', mode: append}\n";
    run(append);
    assertThatThrownBy(() -> run(append)).isInstanceOf(AssayException.class);
    assertThat(rowsOf(table)).containsExactly("1|a", "2|b", "2|c", "3|d", "9|z");
  }

  @Test
  void aResultThatFailsItsChecksIsNeverPublished() {
    String table = stored("n,v\n1,a\n");
    write("new.csv", "n,v\n-1,b\n");
    write("c.checks.yaml", "{assay: 1, purpose: p, rules: [{name: positive, expect: n > 0}]}");
    assertThatThrownBy(
            () ->
                run(
                    "source: new.csv\nsteps: []\nchecks: c.checks.yaml\ndestination: {table: '"
                        + table
                        + "'}\n"))
        .isInstanceOf(RunStopped.class);
    assertThat(rowsOf(table)).containsExactly("1|a");
  }

  @Test
  void publishesAView() {
    String view = newView();
    run(
        "source: '"
            + stored("n,v\n1,a\n2,b\n")
            + "'\nsteps: [{filter: n > 1}]\ndestination: {table: '"
            + view
            + "', mode: view}\n");
    assertThat(rowsOf(view)).containsExactly("2|b");
  }

  @Test
  void aViewRaisesWhatWouldStopItsRun() {
    String source = stored("n,v\n1,a\n2,b\n");
    String view = newView();
    run(
        "source: '"
            + source
            + "'\nsteps: [{validate: {expect: n > 0, reason: not positive}}]\ndestination: {table: '"
            + view
            + "', mode: view}\n");
    assertThat(rowsOf(view)).containsExactly("1|a", "2|b");
    write("bad.csv", "n,v\n-1,a\n3,c\n");
    run("source: bad.csv\nsteps: []\ndestination: {table: '" + source + "'}\n");
    assertThatThrownBy(() -> rowsOf(view)).hasMessageContaining("not positive");
  }

  @Test
  void previewsAStepWithItsChangedCells() {
    write("a.csv", "v\na\nB\n");
    assertThat(
            assay
                .preview(
                    write(
                        "p.recipe.yaml",
                        "{assay: 1, source: a.csv, steps: [{set: {v: UPPER(v)}}]}"),
                    Optional.empty(),
                    OptionalInt.empty())
                .rows())
        .map(Preview.Line::before)
        .containsExactly(Map.of(0, "a"), Map.of());
  }
}
