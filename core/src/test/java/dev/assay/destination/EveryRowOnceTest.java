package dev.assay.destination;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.recipe.RunResult;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every input row is written once, filtered or rejected. */
class EveryRowOnceTest extends Loads {
  private static final String BY_DAY = "path: out.csv, mode: incremental, column: day";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1,1 2,2 3,3       | 1,1 2,2 3,3 4,4.5
          1,1 2,2 ; 8,8 9,9 | 1,1 2,2 3,3
          1,1 2,2 ; 8,8 9,9 | 3,3 1,1 2,2
          1,1 3,3 ; 8,8 9,9 | 0,0 1,1 2,2 3,3 4,4
          1,1 1,1 ; 8,8     | 1,1 1,1 1,1
          8,8 9,9 ; 1,1     | 1,1 2,2
          1,1 ; 8,8 9,9     | 1,1 2,2
          1,1 ; 8,8 9,9     | 2,2 1,1
          1,0.00001 ; 8,8   | 1,1e-5 8,8 9,1.5e-30
          """)
  void anInputThatHasGrownIsNotAppendedAgain(String earlier, String grown) {
    for (String target : List.of("path: out.csv", "path: out.jsonl")) {
      String destination = target + ", mode: append";
      Stream.of(earlier.split(" ; ")).forEach(rows -> load(csv(rows), destination));
      assertThatThrownBy(() -> load(csv(grown), destination))
          .isInstanceOf(RunStopped.class)
          .hasMessageContainingAll("incremental", "merge");
    }
  }

  @Test
  void oneEqualRowAmongNewOnesIsNoRepeat() {
    load(csv("1,1 2,2"), "path: out.csv, mode: append");
    load(csv("4,4 1,1 3,3"), "path: out.csv, mode: append");
    assertThat(textOf("out.csv")).isEqualTo(csv("1,1 2,2 4,4 1,1 3,3"));
  }

  @Test
  void aLateRowIsARejectWithItsReason() {
    load("id,day\n1,2026-03-05\n", BY_DAY);
    String input = "id,day\n2,2026-02-28\n3,2026-03-06\n";
    assertThatThrownBy(() -> load(input, BY_DAY))
        .isInstanceOf(RunStopped.class)
        .hasMessageContaining("late: load");
    RunResult result = load(input, "", BY_DAY, "rejects: rejects.csv");
    assertThat(List.of(result.rowsIn(), result.rowsOut(), result.rowsRejected()))
        .containsExactly(2L, 1L, 1L);
    assertThat(textOf("rejects.csv"))
        .isEqualTo(
            "id,day,step,reason,row\n2,2026-02-28,destination,late: day is below the high mark,1\n");
  }

  @ParameterizedTest
  @CsvSource({"out.csv,''", "out.parquet,', key: [id]'"})
  void aLateRowHasItsNumberInTheSourceAndIsRejectedOnceWhereverItStands(String file, String key) {
    String destination = "path: " + file + ", mode: incremental, column: day" + key;
    String steps = "{filter: id > 0}";
    load("id,day\n1,2026-03-05\n", destination);
    load(
        "id,day\n0,2026-03-06\n3,2026-03-06\n2,2026-02-28\n", steps, destination, "rejects: r.csv");
    load("id,day\n2,2026-02-28\n3,2026-03-06\n", steps, destination, "rejects: r.csv");
    assertThat(lines("SELECT id, `row` FROM `r.csv`")).containsExactly("2|3");
  }

  @Test
  void aLateRowKeepsItsNumberThroughAStepThatMakesNewRows() {
    String destination = "path: out.csv, mode: incremental, column: day";
    String steps = "{set: {n: '[1, 2]'}}, {unnest: n}";
    load("id,day\n1,2026-03-05\n", steps, destination, "rejects: r.csv");
    load(
        "id,day\n3,2026-03-06\n4,2026-03-06\n5,2026-03-06\n2,2026-02-28\n",
        steps,
        destination,
        "rejects: r.csv");
    assertThat(lines("SELECT id, `row` FROM `r.csv`")).containsExactly("2|4", "2|4");
  }

  @Test
  void aLateRowThatWasStoredWithoutItsNumberIsNotAddedAgain() {
    String destination = "path: out.csv, mode: incremental, column: day";
    String stored =
        "id,day,step,reason,row\n2,2026-02-28,destination,late: day is below the high mark,\n";
    load("id,day\n1,2026-03-05\n", destination);
    write("r.csv", stored);
    load("id,day\n2,2026-02-28\n3,2026-03-06\n", "", destination, "rejects: r.csv");
    assertThat(textOf("r.csv")).isEqualTo(stored);
  }

  @Test
  void anAppendKnowsARejectAgainThatWasStoredWithoutItsNumber() {
    String steps =
        "{validate: {expect: id > 0, reason: low}}, {set: {n: '[1]'}}, {unnest: n}, {validate: {expect: id < 8, reason: high}}";
    String stored = "id,n,step,reason,row\n0,,1,low,1\n9,1,4,high,\n";
    write("r.csv", stored);
    load(
        "id\n1\n0\n9\n8\n",
        steps,
        "path: out.csv, mode: append",
        "rejects: {path: r.csv, max: 100%}");
    assertThat(textOf("r.csv")).isEqualTo(stored + "0,,1,low,2\n8,1,4,high,4\n");
  }

  @ParameterizedTest
  @CsvSource({"greater,1 2 5", "unseen,1 2 4 5 6"})
  void aStrictLoadLooksAtItsColumnAlone(String take, String ids) {
    load("id,day\n1,2026-03-01\n2,2026-03-05\n", BY_DAY + ", take: " + take);
    load("id,day\n3,2026-03-05\n4,2026-03-02\n5,2026-03-06\n6,\n", BY_DAY + ", take: " + take);
    assertThat(lines("SELECT id FROM `out.csv`")).containsExactly(ids.split(" "));
  }

  @Test
  void aLateRowIsRejectedOnceThoughItsFileGainsDecimals() {
    load("day,v\n2026-03-05,1\n", BY_DAY);
    for (String more : List.of("2026-03-06,3\n", "2026-03-06,3\n2026-03-07,4.25\n")) {
      load("day,v\n2026-03-01,2\n" + more, "", BY_DAY, "rejects: rejects.csv");
    }
    assertThat(textOf("rejects.csv").lines()).hasSize(2);
  }

  @Test
  void rejectsAreReplacedIfTheRecipeSaysSo() {
    String rejects = "rejects: {path: rejects.csv, mode: replace}";
    load(csv("1,1 2,x"), "{cast: {v: INT64}}", "path: out.csv, mode: append", rejects);
    load(csv("3,3"), "{cast: {v: INT64}}", "path: out.csv, mode: append", rejects);
    assertThat(textOf("rejects.csv").lines()).hasSize(1);
  }

  @Test
  void aRunThatItsChecksStopLeavesTheRejectsToo() {
    write("c.yaml", "{assay: 1, purpose: p, rules: [{name: r, expect: v > 5}]}");
    assertThatThrownBy(
            () ->
                load(
                    csv("1,1 2,x"),
                    "{cast: {v: INT64}}",
                    "path: out.csv",
                    "rejects: rejects.csv, checks: c.yaml"))
        .isInstanceOf(RunStopped.class);
    assertThat(folder.resolve("rejects.csv")).doesNotExist();
  }

  @Test
  void aMergeDoesNotFoldStoredRowsIntoOne() {
    load(csv("1,1 1,2"), "path: out.csv");
    assertThatThrownBy(() -> load(csv("1,3"), "path: out.csv, mode: merge, key: [id]"))
        .hasMessageContaining("would replace several rows");
  }

  @Test
  void anIdFromTheDataTellsRowsApartWhereOneFromChanceDoesNot() {
    String fill = "{set: {id: 'COALESCE(id, GENERATE_UUID())'}}";
    load("id,day\na,2026-01-05\n,2026-01-05\n", fill, BY_DAY, "");
    load("id,day\nb,2026-01-05\n,2026-01-05\n", fill, BY_DAY, "");
    assertThat(lines("SELECT IF(LENGTH(id) > 1, 'chance', id) FROM `out.csv`"))
        .containsExactly("a", "chance", "b");
  }

  @Test
  void aKeyFromChanceIsRefused() {
    assertThatThrownBy(
            () ->
                load(
                    csv("1,1"),
                    "{set: {id: GENERATE_UUID()}}",
                    "path: out.csv, mode: merge, key: [id]",
                    ""))
        .hasMessageContaining("depends on the clock or on chance");
  }

  private static String csv(String rows) {
    return "id,v\n" + rows.replace(' ', '\n') + "\n";
  }
}
