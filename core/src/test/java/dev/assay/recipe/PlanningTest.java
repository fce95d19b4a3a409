package dev.assay.recipe;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.job.Job;
import dev.assay.report.Report;
import dev.assay.source.SourceSpec;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What is followed through the steps: the measure, changed cells, the clock, and the file's name.
 */
class PlanningTest extends InFolder {
  @BeforeEach
  void writeTable() {
    write("t.csv", "id,shop,qty,amount\n1,a,1,9\n2,a,2,10\n3,b,3,100\n");
  }

  private Path recipe(String steps, String more) {
    return write(
        "r.recipe.yaml", "assay: 1\nsource: t.csv\nsteps: [" + steps + "]\n" + more + "\n");
  }

  private RunResult run(String steps, String more) {
    return assay.run(recipe(steps, more + "\ndestination: {path: out.csv}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '~',
      textBlock =
"""
amount ¦ {rename: {amount: gross}}, {set: {gross: gross * 2}}, {filter: gross < 50} ¦ 119 238 38
amount ¦ {rename: {amount: qty, qty: amount}}, {filter: id > 1} ¦ 119 110
amount ¦ {set: {old: amount, amount: qty}} ¦ 6
amount ¦ {drop: [amount]}, {filter: id < 3} ¦ 119 19
amount ¦ {set: {net: amount - 1}}, {drop: [amount]}, {rename: {net: amount}} ¦ 119 119 116
amount ¦ {aggregate: {by: [shop], set: {total: SUM(amount)}}}, {filter: total < 50} ¦ 119 19
amount * 2 ¦ {aggregate: {set: {total: SUM(amount)}}} ¦ 238
qty * amount ¦ {aggregate: {by: [shop], set: {sales: SUM(qty * amount)}}}, {filter: shop = 'a'} ¦ 329 29
qty * amount ¦ {aggregate: {by: [shop], set: {qty: SUM(qty), amount: SUM(amount)}}} ¦ -
amount ¦ {aggregate: {by: [shop], set: {n: COUNT(amount)}}} ¦ -
amount ¦ {sql: 'SELECT id, amount AS paid FROM input WHERE id > 1'}, {filter: id = 2} ¦ 110 10
amount ¦ {sql: 'FROM input |> AGGREGATE SUM(amount) AS paid GROUP BY shop'}, {filter: shop = 'b'} ¦ 119 100
amount ¦ {union: t.csv}, {rename: {amount: paid}} ¦ 238 238
""")
  void theMeasureFollowsItsColumns(String sum, String steps, String expected) {
    assertThat(run(steps, "measure: {name: m, sum: " + sum + "}").steps())
        .map(step -> step.measureAfter().map(BigDecimal::toPlainString).orElse("-"))
        .containsExactly(expected.split(" "));
  }

  @Test
  void setAndMapCountTheCellsThatTheyChange() {
    write("names.csv", "old,new\nb,B\nz,Z\n");
    RunResult result =
        run(
            "{set: {qty: 'GREATEST(qty, 2)', big: 'IF(amount > 9, 1, NULL)'}}, {filter: id > 1},"
                + " {map: {column: shop, values: {c: [a]}}}, {map: {column: shop, lookup: names.csv, into: label}}",
            "");
    assertThat(result.steps())
        .map(StepAccount::changed)
        .containsExactly(
            Map.of("qty", 1L, "big", 2L), Map.of(), Map.of("shop", 1L), Map.of("label", 1L));
    assertThat(result.document().toString()).contains("3 cells changed");
  }

  @Test
  void theBreakdownFollowsItsColumn() {
    assertThat(
            run(
                    "{rename: {shop: store}}, {sql: SELECT * FROM input}, {filter: id > 1}",
                    "count_by: shop")
                .steps()
                .get(2)
                .groups()
                .get("a"))
        .isEqualTo(new StepAccount.Counts(2, 1, 1, 0));
  }

  @Test
  void aStepSaysWhatItReadsAndWritesAndWhetherItKeepsOrder() {
    Job job = Job.start(assay.session());
    Path file =
        recipe(
            "{set: {sales: qty * amount}}, {dedupe: {key: [shop], order_by: id}}, {rename: {id: n}}",
            "");
    RecipePlan plan = job.read(() -> RecipePlan.of(job, Recipe.read(job, file, Optional.empty())));
    assertThat(plan.pipeline().steps())
        .map(step -> List.of(step.reads(), step.writes(), step.keepsOrder()))
        .containsExactly(
            List.of(Set.of("qty", "amount"), List.of("sales"), true),
            List.of(Set.of("shop", "id"), List.of(), false),
            List.of(Set.of("id"), List.of("n"), true));
  }

  @Test
  void readingARecipeOpensNothingAndChoosesNoEngine() {
    Job job = Job.start(assay.session());
    Path file =
        write(
            "r.recipe.yaml",
            "{assay: 1, source: 'bq://p.d.t', steps: [{sql: SELECT * FROM absent}]}");
    assertThat(Recipe.read(job, file, Optional.empty()).reads())
        .map(SourceSpec::location)
        .containsExactly("bq://p.d.t", "absent");
    assertThat(lines("SELECT 1")).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{set: {t: CURRENT_TIMESTAMP()}}, {rename: {t: loaded}}",
        "{set: {t: RAND()}}, {set: {u: t * 2}}, {drop: [t]}",
        "{sql: 'SELECT *, GENERATE_UUID() AS u FROM input'}",
        "{set: {t: RAND()}}, {aggregate: {by: [id], set: {last: MAX(t)}}}",
        "{join: {type: cross, with: {source: t.csv, steps: [{aggregate: {set: {t: MAX(RAND())}}}]}}}",
        "{set: {shop: \"COALESCE(NULLIF(shop, 'a'), GENERATE_UUID())\"}}, {rename: {shop: s}}"
      })
  void clockAndChanceMakeNoRowNew(String steps) {
    Path file = recipe(steps, "destination: {path: out.csv, mode: incremental, column: id}");
    assay.run(file);
    assertThat(assay.run(file).destination().rows()).isEqualTo(3);
  }

  @Test
  void aRealValueBesideChanceStillMakesARowNew() {
    Path file =
        recipe(
            "{set: {code: 'COALESCE(code, GENERATE_UUID())'}}, {rename: {code: c}}",
            "destination: {path: out.csv, mode: incremental, column: day}");
    write("t.csv", "code,day\na,1\n,1\n");
    assay.run(file);
    write("t.csv", "code,day\nb,1\n");
    assertThat(assay.run(file).destination().inserted()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
"""
{dedupe: {}, why: The export_file_name setting sent it twice.} ¦ v 5
{set: {x: "'_file_name'"}}, {dedupe: {}} ¦ v,x 5,_file_name
{dedupe: {}}, {set: {f: "RIGHT(_FILE_NAME, 5)"}} ¦ v,f 5,a.csv
{keep: [v]}, {filter: "ENDS_WITH(_FILE_NAME, 'b.csv')"} ¦ v 5
{sql: 'SELECT *, RIGHT(_FILE_NAME, 5) AS f FROM input ORDER BY f'} ¦ v,f 5,a.csv 5,b.csv
{aggregate: {by: [_FILE_NAME], set: {n: COUNT(*)}}}, {set: {_FILE_NAME: "RIGHT(_FILE_NAME, 5)"}} ¦ _FILE_NAME,n a.csv,1 b.csv,1
{union: in/a.csv}, {set: {f: "RIGHT(_FILE_NAME, 5)"}} ¦ v,f 5,a.csv 5,b.csv 5,a.csv
""")
  void theFileNameIsAColumnOnlyWhereItIsNamed(String steps, String expected) throws IOException {
    write("in/a.csv", "v\n5\n");
    write("in/b.csv", "v\n5\n");
    assay.run(
        write(
            "r.recipe.yaml",
            "assay: 1\nsource: in/*.csv\nsteps: [" + steps + "]\ndestination: {path: out.csv}"));
    assertThat(Files.readAllLines(folder.resolve("out.csv"))).containsExactly(expected.split(" "));
  }

  @Test
  void aLongRecipeKeepsItsCountsAndItsCellsAsWritten() {
    write("t.csv", "n,day\n1,25/01/2026\n2,03/02/2026\n70,04/02/2026\n");
    String steps =
        "{set: {n: n + 1}}, {filter: n < 100}, ".repeat(40) + "{set: {day: 'SUBSTR(day, 1, 5)'}}";
    RunResult result = run(steps, "measure: {sum: n}");
    assertThat(rowsOf("out.csv")).containsExactly("41|25/01", "42|03/02");
    assertThat(result.steps().get(59).counts()).isEqualTo(new StepAccount.Counts(3, 2, 1, 0));
    assertThat(result.steps().get(80).measureAfter()).contains(new BigDecimal(83));
  }

  @Test
  void twoUnionsKeepTheOrderOfTheirParts() {
    write("u.csv", "id\n8\n9\n");
    write("v.csv", "id\n5\n6\n");
    run("{keep: [id]}, {union: u.csv}, {union: v.csv}", "");
    assertThat(rowsOf("out.csv")).containsExactly("1", "2", "3", "8", "9", "5", "6");
  }

  @Test
  void aMisspeltColumnOfAWideTableIsStillOffered() {
    write(
        "t.csv",
        Fixtures.csv(
            IntStream.range(0, 60).mapToObj(i -> "c" + i + ",").collect(joining()) + "revenue",
            2,
            i -> "1,".repeat(60) + i));
    assertThatThrownBy(() -> run("{keep: [revenu]}", "")).hasMessageContaining("revenue");
    run("{set: {x: c40 + revenue}}, {keep: [x]}", "");
    assertThat(rowsOf("out.csv")).containsExactly("1", "2");
  }

  @Test
  void aPageOfAPreviewOrARunHidesPersonalValues() {
    write("t.csv", "id,email\n1,ann@example.org\n2,bob@example.org\n");
    String steps = "{filter: \"email != 'bob@example.org'\"}, {set: {email: UPPER(email)}}";
    Preview preview = assay.preview(recipe(steps, ""), Optional.empty(), OptionalInt.empty());
    assertThat(preview.document().toString()).contains("*ANN@EXAMPLE.ORG ← ann@example.org");
    for (Report report : List.of(preview, run(steps, "count_by: email"))) {
      Report masked = Assay.masked(report);
      assertThat(masked.document().toString() + masked.json())
          .doesNotContainIgnoringCase("example.org");
    }
  }
}
