package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.report.Json;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {
  private static final String CHECKS =
      """
      assay: 1
      source: orders.csv  # the export
      purpose: March revenue
      measure: {name: revenue, sum: amount}
      columns:
        amount: {type: NUMERIC, between: [0, 100], missing: [N/A, ten]}
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeOrders() {
    write("orders.csv", Fixtures.orders());
    write("o.checks.yaml", CHECKS);
  }

  private Path write(String name, String text) {
    return Fixtures.write(folder.resolve(name), text);
  }

  private Shell run(String... arguments) {
    return Shell.run(folder, arguments);
  }

  @Test
  void aSourceIsNotReplacedUnderAnotherName() throws IOException {
    Path in = write("in.csv", "n\n7\n8\n");
    Files.createLink(folder.resolve("linked.csv"), in);
    write(
        "r.recipe.yaml",
        "{assay: 1, source: in.csv, steps: [], destination: {table: 'shop.db#t'}}");
    run("run", "r.recipe.yaml");
    assertThat(
            List.of(
                run("sql", "SELECT * FROM `in.csv` WHERE n = 7", "-o", "linked.csv"),
                run(
                    "sql",
                    "CREATE TEMP TABLE t AS FROM `in.csv`; SELECT 1; FROM t |> LIMIT 1",
                    "-o",
                    "in.csv"),
                run("profile", "shop.db#t", "-o", "shop.db", "--format", "json")))
        .allSatisfy(refused -> assertThat(refused.err()).contains("part of the source"));
    assertThat(in).hasContent("n\n7\n8\n");
  }

  @Test
  void anAddressWhereNoneBelongsIsQuotedWithoutItsPassword() {
    String address = "postgresql://u:pw22@127.0.0.1/d#t";
    write("r.recipe.yaml", "{assay: 1, source: orders.csv, steps: '" + address + "'}");
    run("init");
    assertThat(
            List.of(
                run("sql", "SELECT * FROM '" + address + "'"),
                run("sql", "SELECT `" + address + "`.x"),
                run("sql", "CREATE PROCEDURE d.p() BEGIN FROM `" + address + "`; END"),
                run("profile", "orders.csv", address),
                run("history", address),
                run("run", "r.recipe.yaml"),
                run("build")))
        .allSatisfy(
            refused ->
                assertThat(refused.err())
                    .contains("u@127.0.0.1")
                    .doesNotContain("pw22", "Created"));
  }

  @Test
  void aReportDoesNotReplaceTheRowsOfItsRun() {
    write("in.csv", "n\n7\n");
    write("r.recipe.yaml", "{assay: 1, source: in.csv, steps: [], destination: {path: rows.json}}");
    assertThat(run("run", "r.recipe.yaml", "-o", "rows.json").err()).contains("holds the rows");
    assertThat(run("sql", "FROM `rows.json`", "--format", "csv").out()).isEqualTo("n\n7\n");
  }

  @Test
  void eachMistakeOfAProjectHasALineOfItsOwn() {
    write("a.sql", "SELEC 1");
    write("b.sql", "SELEC 2");
    assertThat(run("build").err().lines()).hasSize(3).last().asString().contains("b.sql:1:1");
  }

  @Test
  void anAddressThatCannotBeWrittenIsRefusedWithoutItsPassword() {
    String address = "postgresql://shop:hunter2@127.0.0.1/sales#t.csv";
    for (Shell refused :
        List.of(
            run("sql", "SELECT 1", "-o", address),
            run("sql", "DELETE `" + address + "` WHERE TRUE"))) {
      assertThat(refused.status()).isEqualTo(2);
      assertThat(refused.err()).contains("shop@127.0.0.1").doesNotContain("hunter2");
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("orders.csv", "o.checks.yaml");
  }

  @Test
  void withoutAWorkspaceNothingIsLeftBehind() {
    assertThat(run("profile", "orders.csv").out()).contains("67 rows, 5 columns");
    assertThat(run("check", "o.checks.yaml").status()).isEqualTo(1);
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("orders.csv", "o.checks.yaml");
  }

  @Test
  void aDecisionMakesTheTableFitAndKeepsTheComments() throws IOException {
    assertThat(
            run(
                    "decide",
                    "o.checks.yaml",
                    "out_of_range:amount",
                    "--accept",
                    "amount < 0",
                    "--why",
                    "Refunds: they are negative.")
                .status())
        .isZero();
    assertThat(Files.readString(folder.resolve("o.checks.yaml"))).startsWith(CHECKS);
    assertThat(run("check", "o.checks.yaml").status()).isZero();
    assertThat(
            Shell.json(folder, "check", "o.checks.yaml")
                .get("accepted")
                .get(0)
                .get("amount")
                .asText())
        .isEqualTo("-10.00");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      profil orders.csv                     | Did you mean profile?
      profile order.csv                     | Did you mean orders.csv?
      profile orders.csv --colums id        | Did you mean --columns?
      profile orders.csv --key idd          | Did you mean id?
      profile orders.csv --where plam=1     | --where:1:1
      profile orders.csv --sample lots      | takes a percentage
      profile orders.csv --memory 1KB       | 256MB or more
      profile orders.csv -o report.doc      | report.doc
      profile orders.csv --cells orders.csv | part of the source
      check o.checks.yaml -o o.checks.yaml --format text | named like a recipe
      suggest orders.csv --recipe d.yaml --checks d.yaml | two files
      profile orders.csv --engine oracle    | oracle
      profile orders.csv --engine spark     | SPARK_HOME
      run o.checks.yaml                     | Use assay check
      gaps orders.csv --over soon           | not a length of time
      history                               | assay init
      """)
  void aMistakeGetsOneMessage(String command, String message) {
    Shell shell = run(command.split(" "));
    assertThat(shell.status()).isEqualTo(2);
    assertThat(shell.out()).isEmpty();
    assertThat(shell.err()).hasLineCount(1).contains(message);
  }

  @Test
  void aRunThatItsValidationStopsExitsWithOne() {
    write(
        "o.recipe.yaml",
        "{assay: 1, source: orders.csv, steps: [{validate: plan = 'Plus'}], destination: {path: out.csv}}");
    assertThat(run("run", "o.recipe.yaml").status()).isEqualTo(1);
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  @Test
  void standardInputIsASourceOrAScript() {
    assertThat(
            Shell.run(
                    folder,
                    Map.of(),
                    "a;b\n1,5;x\n2,25;y\n",
                    "sql",
                    "--table",
                    "t=-",
                    "SELECT SUM(a) AS s FROM t",
                    "--format",
                    "csv")
                .out())
        .isEqualTo("s\n3.75\n");
    assertThat(
            Shell.run(folder, Map.of(), "SELECT 1; SELECT 'b' AS a", "sql", "--format", "jsonl")
                .out())
        .isEqualToIgnoringWhitespace("{\"a\":\"b\"}");
  }

  @Test
  void aTypeErrorNamesTheCellsThatKeptAColumnText() {
    assertThat(run("sql", "SELECT SUM(amount) FROM `orders.csv`").err())
        .contains("query:1:", "'ten'", "SAFE_CAST");
  }

  @Test
  void aDryRunNamesItsColumnsAndLimitDoesNotLowerIt() {
    Json whole = Shell.json(folder, "sql", "SELECT plan FROM `orders.csv`", "--dry-run");
    assertThat(whole.toString()).contains("plan").doesNotContain("country");
    assertThat(Shell.json(folder, "sql", "SELECT plan FROM `orders.csv` LIMIT 1", "--dry-run"))
        .isEqualTo(whole);
  }

  @Test
  void junitHasOneFailureForEachReason() {
    run("check", "o.checks.yaml", "-o", "report.xml");
    assertThat(folder.resolve("report.xml"))
        .content()
        .containsOnlyOnce("<failure")
        .contains("out_of_range:amount");
  }

  @Test
  void compareCountsRowsByKey() {
    write("a.csv", "id,n\n1,1\n2,2\n3,3\n");
    write("b.csv", "id,n,note\n2,2,x\n3,4,x\n4,4,x\n5,5,x\n");
    assertThat(run("compare", "a.csv", "b.csv", "--key", "id").out())
        .containsIgnoringWhitespaces(
            "Added 2 rows", "Removed 1 row", "Changed 1 row", "Columns added note");
  }

  @Test
  void historyFlagsACreepingNullRateAndHoldsNoPersonalValue() {
    run("init");
    for (int day = 0; day < 8; day++) {
      int empty = 2 + 3 * day;
      write(
          "people.csv",
          Fixtures.csv(
              "email,size", 200, i -> "person" + i + "@example.com," + (i < empty ? "" : i % 9)));
      run("profile", "people.csv");
    }
    assertThat(run("history", "people.csv").out())
        .contains("8 saved runs")
        .containsPattern("size.*cre(pt|ep)");
    assertThat(run("history", "--run", "1").out()).contains("email").doesNotContain("@example.com");
    assertThat(run("compare", "@1", "@8").out()).contains("size");
    assertThat(run("history", "--prune", "--keep", "3").err()).contains("Deleted 5 runs");
  }

  @Test
  void completionKnowsCommandsAndOptions() {
    assertThat(run("completion").out()).contains("profile", "--failing-rows", "complete -F");
  }

  @Test
  void aDecisionThatWouldBreakTheFileIsNotWritten() {
    Path checks =
        write(
            "t.checks.yaml",
            "{assay: 1, source: orders.csv, rules: [{name: many, table: COUNT(*) > 99}]}");
    assertThat(
            run("decide", "t.checks.yaml", "many", "--why", "x", "--accept", "plan = 'Plus'")
                .status())
        .isEqualTo(2);
    assertThat(checks).content().doesNotContain("decisions");
  }

  @Test
  void historyHoldsNoCellThatATableRuleMeasured() {
    run("init");
    write("people.csv", "email\nzed@example.com\n");
    write(
        "p.checks.yaml",
        "{assay: 1, source: people.csv, rules: [{name: last, table: MAX(email) = 'a'}]}");
    assertThat(run("check", "p.checks.yaml").out()).contains("zed@");
    assertThat(run("history", "--run", "1").out()).contains("last").doesNotContain("zed@");
  }

  @Test
  void lostLeadingZerosAreAChange() {
    write("a.csv", "id,zip\n1,02108\n2,90210\n");
    write("b.csv", "id,zip\n1,2108\n2,90210\n");
    assertThat(run("compare", "a.csv", "b.csv", "--key", "id").out())
        .containsIgnoringWhitespaces("Changed 1 row");
  }

  @Test
  void unnamedAndRepeatedColumnsCanBeWritten() {
    run("sql", "SELECT n + 1, n, n FROM UNNEST([2, 1, 3]) AS n ORDER BY 1", "-o", "out.csv");
    assertThat(folder.resolve("out.csv")).hasContent("f0_,n,n_1\n2,1,1\n3,2,2\n4,3,3\n");
  }

  @Test
  void aDryRunWeighsAWorkspaceTable() {
    run("sql", "CREATE TABLE t AS SELECT n FROM UNNEST(GENERATE_ARRAY(1, 1000)) AS n");
    assertThat(Shell.json(folder, "sql", "SELECT n FROM t", "--dry-run").get("bytes").asLong())
        .isEqualTo(8000);
  }
}
