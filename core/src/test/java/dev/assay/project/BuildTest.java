package dev.assay.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.assay.Assay;
import dev.assay.project.BuildResult.Status;
import dev.assay.recipe.RunOptions;
import dev.assay.session.Settings;
import dev.assay.source.SourceSpec;
import dev.assay.testing.Fixtures;
import dev.assay.yaml.Cron;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuildTest {
  @TempDir Path folder;

  @BeforeEach
  void writeShop() {
    write("orders.csv", "id,country,amount\n1,DE,10.00\n2,FR,20.00\n3,DE,5.50\n");
    recipe(
        "a",
        "out/clean.parquet",
        "{aggregate: {by: [country], set: {total: SUM(amount)}}}",
        "{path: out/totals.csv}");
    recipe("z", "orders.csv", "{filter: amount > 0}", "{path: out/clean.parquet}");
    write(
        "clean.checks.yaml",
        "{assay: 1, source: out/clean.parquet, purpose: sales, key: [id], columns: {amount: {between: [0, 99]}}}");
    write(
        "sql/best.sql",
        "CREATE OR REPLACE TABLE best AS SELECT MAX(total) AS most FROM `../out/totals.csv`");
    with(settings(), assay -> assay.init(folder));
  }

  private void write(String name, String text) {
    Fixtures.write(folder.resolve(name), text);
  }

  private void recipe(String name, String source, String steps, String destination) {
    write(
        name + ".recipe.yaml",
        "assay: 1\nsource: %s\nsteps: [%s]\ndestination: %s\n"
            .formatted(source, steps, destination));
  }

  private Settings settings() {
    return new Settings().directory(folder);
  }

  private static <T> T with(Settings settings, Function<Assay, T> work) {
    try (Assay assay = Assay.open(settings)) {
      return work.apply(assay);
    }
  }

  private List<String> lines(String query) {
    return with(settings(), assay -> Fixtures.lines(assay.sql(query)));
  }

  private BuildResult build(Settings settings, BuildOptions options) {
    return with(settings, assay -> assay.build(folder, options));
  }

  private static String states(BuildResult result) {
    return result.nodes().stream()
        .map(node -> node.node().file().replaceAll(".*/|\\..*", "") + " " + node.status().label())
        .collect(joining(", "));
  }

  private String build() {
    return states(build(settings(), BuildOptions.DEFAULT));
  }

  @Test
  void buildsInOrderAndThenOnlyWhatHasChanged() throws IOException {
    assertThat(build()).isEqualTo("z done, clean fit, a done, best done");
    assertThat(lines("FROM best")).containsExactly("20");
    assertThat(build()).isEqualTo("z unchanged, clean unchanged, a unchanged, best unchanged");
    Files.delete(folder.resolve("out/totals.csv"));
    assertThat(build()).isEqualTo("z unchanged, clean unchanged, a done, best done");
    write(
        "sql/best.sql",
        "CREATE OR REPLACE TABLE best AS SELECT MIN(total) AS most FROM `../out/totals.csv`");
    assertThat(with(settings(), assay -> assay.interactive().project(folder)).nodes())
        .map(ProjectStatus.NodeState::upToDate)
        .containsExactly(true, true, true, false);
    assertThat(build()).isEqualTo("z unchanged, clean unchanged, a unchanged, best done");
    write("orders.csv", "id,country,amount\n1,DE,11.00\n");
    assertThat(build()).isEqualTo("z done, clean fit, a done, best done");
    assertThat(states(build(settings(), BuildOptions.DEFAULT.rebuildingAll())))
        .isEqualTo("z done, clean fit, a done, best done");
  }

  @Test
  void whatReadsTheClockOrAChangedParameterIsBuiltAgain() {
    recipe(
        "clock",
        "orders.csv",
        "{set: {t: CURRENT_DATE()}}, {filter: t IS NOT NULL}, {drop: [t]}",
        "{path: clock.csv}");
    recipe("day", "orders.csv", "{set: {t: '@run_date'}}", "{path: day.csv}");
    recipe("given", "orders.csv", "{filter: country = @c}", "{path: given.csv}");
    recipe("view", "orders.csv", "", "{table: seen, mode: view}");
    recipe("viewer", "seen", "", "{path: viewer.csv}");
    BiFunction<String, Integer, String> build =
        (country, day) ->
            states(
                build(
                    settings().parameter("c", country).runDate(LocalDate.of(2026, 1, day)),
                    BuildOptions.DEFAULT.selecting("clock", "day", "given", "view+")));
    assertThat(build.apply("DE", 1)).doesNotContain("unchanged");
    assertThat(build.apply("FR", 1))
        .isEqualTo("clock done, day unchanged, given done, view unchanged, viewer unchanged");
    assertThat(build.apply("FR", 2)).startsWith("clock done, day done, given unchanged");
    write("orders.csv", "id,country,amount\n7,FR,1.00\n");
    assertThat(
            states(
                build(settings().parameter("c", "FR"), BuildOptions.DEFAULT.selecting("viewer"))))
        .isEqualTo("viewer done");
  }

  @Test
  void aCheckThatIsNotFitHoldsBackWhatReadsItsTableAndNamesWhatItTouches() {
    write("orders.csv", "id,country,amount\n1,DE,10.00\n2,FR,200.00\n");
    recipe("other", "orders.csv", "", "{path: copy.csv}");
    BuildResult result = build(settings(), BuildOptions.DEFAULT);
    assertThat(states(result))
        .isEqualTo("z done, clean not fit, a skipped, other done, best skipped");
    assertThat(result.hasErrors()).isFalse();
    assertThat(result.nodes().get(1).touches())
        .map(ColumnRef::toString)
        .containsExactly("out/totals.csv:total", "best:most");
    assertThat(result.junit()).contains("<failure", "<skipped");
    assertThat(states(build(settings(), BuildOptions.DEFAULT.selecting("a"))))
        .isEqualTo("a skipped");
    assertThat(folder.resolve("out/totals.csv")).doesNotExist();
  }

  @Test
  void aFailedRunOrAnAbsentFileHoldsBackOnlyItsReaders() {
    recipe("z", "orders.csv", "{validate: amount > 6}", "{path: out/clean.parquet}");
    recipe("late", "late.csv", "", "{path: l.csv}");
    recipe("other", "orders.csv", "", "{path: copy.csv}");
    BuildResult result = build(settings(), BuildOptions.DEFAULT);
    assertThat(states(result))
        .isEqualTo("z failed, clean skipped, a skipped, late failed, other done, best skipped");
    assertThat(result.nodes())
        .filteredOn(node -> node.status() == Status.FAILED)
        .map(BuildResult.NodeResult::stopped)
        .containsExactly(true, false);
  }

  @Test
  void aCheckMayNeedWhatIsMadeFromItsTable() {
    write(
        "raw.checks.yaml",
        "{assay: 1, source: orders.csv, purpose: p, rules: [{name: kept, query: 'SELECT id FROM source EXCEPT DISTINCT SELECT id FROM `out/clean.parquet`'}]}");
    write("orders.csv", "id,country,amount\n1,DE,10.00\n2,FR,-1.00\n");
    assertThat(build()).isEqualTo("z done, clean fit, raw not fit, a skipped, best skipped");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      textBlock =
"""
out/totals.csv ¦ {keep: [totl]} ¦ {path: m.csv} ¦ Did you mean total?
best ¦ {set: {x: "most + DATE '2026-01-01' + least"}} ¦ {path: m.csv} ¦ m.recipe.yaml:3
out/clean.parquet ¦ {filter: "LENGTH(amount) > 1"} ¦ {path: m.csv} ¦ LENGTH
orders.csv ¦ {filtr: x} ¦ {path: m.csv} ¦ Did you mean filter?
orders.csv ¦ {keep: [id]} ¦ {path: sql/../out/totals.csv} ¦ a.recipe.yaml and m.recipe.yaml both write out/totals.csv
orders.csv ¦ {keep: [id]} ¦ {table: BEST} ¦ both write
best ¦ {keep: [most]} ¦ {path: orders.csv} ¦ m.recipe.yaml reads best, which sql/best.sql writes
out/*.csv ¦ {keep: [total]} ¦ {path: out/m.csv} ¦ cycle
""")
  void aMistakeAnywhereStopsTheBuildBeforeAnythingRuns(
      String source, String steps, String destination, String words) {
    recipe("m", source, steps, destination);
    assertThatThrownBy(this::build)
        .hasMessageContaining(words)
        .hasMessageContaining("nothing was run");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void whatOnlyTheDataCanShowIsNoMistake() {
    write("j.csv", "j\n\"{\"\"k\"\": 4}\"\n");
    recipe("m1", "j.csv", "{set: {n: \"'12'\", d: 20260101}}", "{path: parts/m.csv}");
    recipe("m2", "parts/m.csv", "{set: {x: n + LENGTH(d)}}", "{path: m2.parquet}");
    recipe("m3", "m2.parquet", "{flatten: j}, {keep: [k, x]}", "{path: m3.csv}");
    recipe("m0", "parts", "{keep: [n]}", "{path: m0.csv}");
    assertThat(states(build(settings(), BuildOptions.DEFAULT.selecting("m1+"))))
        .isEqualTo("m1 done, m0 done, m2 done, m3 done");
    assertThat(folder.resolve("m3.csv")).hasContent("k,x\n4,20");
  }

  @Test
  void anArrayOfARowIsNoTable() {
    write("tags.jsonl", "{\"id\": 1, \"tags\": [\"a\", \"b\"]}\n");
    recipe(
        "m",
        "tags.jsonl",
        "{sql: 'SELECT id, tag FROM input AS t, t.tags AS tag'}",
        "{path: m.csv}");
    BuildOptions only = BuildOptions.DEFAULT.selecting("m");
    assertThat(states(build(settings().dryRun(), only))).isEqualTo("m due");
    assertThat(states(build(settings(), only))).isEqualTo("m done");
  }

  @Test
  void selectsByFileOrTableAndADryRunWritesNothing() {
    Function<String, String> due =
        name -> states(build(settings().dryRun(), BuildOptions.DEFAULT.selecting(name)));
    assertThat(due.apply("z")).isEqualTo("z due");
    assertThat(due.apply("out/clean.parquet+")).isEqualTo("z due, clean due, a due, best due");
    assertThat(due.apply("+a.recipe.yaml")).isEqualTo("z due, clean due, a due");
    assertThatThrownBy(() -> due.apply("bets")).hasMessageContaining("Did you mean best?");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void tracesColumnsBeforeAnythingIsBuilt() {
    write("rates.csv", "country,rate\nDE,2\n");
    recipe(
        "z",
        "orders.csv",
        "{filter: id > 0}, {join: {with: rates.csv, using: country}}, {set: {amount: amount * rate}}",
        "{path: out/clean.parquet}");
    ProjectLineage lineage = with(settings(), assay -> assay.lineage(folder));
    assertThat(lineage.sourcesOf(new ColumnRef("best", "most")))
        .map(ColumnRef::toString)
        .containsExactlyInAnyOrder("orders.csv:amount", "rates.csv:rate");
    assertThat(lineage.touchedBy(new ColumnRef("orders.csv", "id")))
        .map(ColumnRef::toString)
        .containsExactly(
            "out/clean.parquet:id",
            "out/clean.parquet:(rows)",
            "out/totals.csv:(rows)",
            "best:(rows)");
    assertThat(lineage.around("most").document().toString())
        .contains("rates.csv: rate")
        .doesNotContain("country");
  }

  @Test
  void aScheduledBuildTellsOfAMistakeAndOfItsMending() throws IOException {
    List<String> bodies = new CopyOnWriteArrayList<>();
    HttpServer hook =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    hook.createContext(
        "/",
        exchange -> {
          bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          exchange.sendResponseHeaders(200, -1);
          exchange.close();
        });
    hook.start();
    try {
      String notify =
          "{path: m.csv}\nnotify: [{webhook: 'http://127.0.0.1:"
              + hook.getAddress().getPort()
              + "/'}]";
      recipe("m", "orders.csv", "{keep: [nosuch]}", notify);
      IntFunction<Settings> onDay =
          day ->
              settings()
                  .clock(
                      Clock.fixed(Instant.parse("2026-01-0" + day + "T07:00:00Z"), ZoneOffset.UTC));
      with(
          onDay.apply(1),
          assay ->
              assay
                  .scheduler()
                  .add(
                      assay.source("."),
                      Optional.of(Cron.of("0 6 * * *", "UTC", Optional.empty()))));
      assertThat((boolean) with(onDay.apply(2), assay -> assay.scheduler().runDue(line -> {})))
          .isFalse();
      assertThat(bodies).singleElement().asString().contains("nosuch");
      recipe("m", "orders.csv", "", notify);
      assertThat((boolean) with(onDay.apply(3), assay -> assay.scheduler().runDue(line -> {})))
          .isTrue();
      assertThat(bodies).hasSize(2).last().asString().contains("recovered");
      assertThat(folder.resolve("out/totals.csv")).exists();
    } finally {
      hook.stop(0);
    }
  }

  @Test
  void theExampleBuilds() throws IOException {
    Path example = Path.of("../examples/shop");
    Path copy = folder.resolve("example");
    try (Stream<Path> files = Files.walk(example)) {
      for (Path file :
          files.filter(each -> each.toString().matches(".*/(data|clean|marts)/.*")).toList()) {
        Fixtures.write(copy.resolve(example.relativize(file)), Files.readString(file));
      }
    }
    assertThat(with(settings(), assay -> assay.build(copy)).summary())
        .isEqualTo("5 files: 4 done and 1 fit");
    assertThat(lines("SELECT SUM(total) FROM shop.countries")).containsExactly("808.4");
  }

  @Test
  void aScriptWhoseTablesAreUnknownRunsLastAndMayNotChangeWhatWasRead() {
    String dynamic = "DECLARE t STRING DEFAULT (SELECT 'best'); EXECUTE IMMEDIATE ";
    write("0.sql", dynamic + "'CREATE OR REPLACE TABLE twice AS SELECT most * 2 AS n FROM ' || t");
    assertThat(with(settings(), assay -> assay.build(folder)).wentWell()).isTrue();
    assertThat(lines("FROM twice")).containsExactly("40");

    recipe("late", "best", "", "{path: out/best.csv}");
    write("0.sql", dynamic + "'CREATE OR REPLACE TABLE ' || t || ' AS SELECT 1 AS most'");
    BuildResult stale = with(settings(), assay -> assay.build(folder));
    assertThat(stale.hasErrors()).isTrue();
    assertThat(stale.json().toString()).contains("changed best after other files had read it");
  }

  private void run(String name, RunOptions options) {
    with(settings(), assay -> assay.run(folder.resolve(name + ".recipe.yaml"), options));
  }

  @Test
  void aFileThatIsRunAsItStandsIsBuilt() {
    run("z", RunOptions.DEFAULT);
    with(settings(), assay -> assay.check(folder.resolve("clean.checks.yaml")));
    run(
        "a",
        new RunOptions(
            Optional.empty(),
            Optional.of(folder.resolve("elsewhere.csv")),
            Optional.empty(),
            false));
    assertThat(build()).isEqualTo("z unchanged, clean unchanged, a done, best done");

    write("other.csv", "id,country,amount\n9,DE,1.00\n");
    run("z", RunOptions.DEFAULT.withSource(SourceSpec.of(folder.resolve("other.csv"))));
    assertThat(build()).isEqualTo("z done, clean fit, a done, best done");
    assertThat(lines("FROM best")).containsExactly("20");
  }

  @Test
  void anAppendThatHasBeenMadeIsNeitherMadeAgainNorCalledFailed() throws IOException {
    recipe(
        "log",
        "orders.csv",
        "{set: {loaded: CURRENT_TIMESTAMP()}}",
        "{path: log.csv, mode: append}");
    BuildOptions only = BuildOptions.DEFAULT.selecting("log");
    run("log", RunOptions.DEFAULT);
    assertThatThrownBy(() -> run("log", RunOptions.DEFAULT)).hasMessageContaining("already");
    write(
        "log.recipe.yaml",
        Files.readString(folder.resolve("log.recipe.yaml")) + "schedule: 0 6 * * *\n");
    assertThat(states(build(settings(), only))).isEqualTo("log unchanged");
    assertThat(states(build(settings(), only.rebuildingAll()))).isEqualTo("log unchanged");

    write("orders.csv", "id,country,amount\n4,DE,7.00\n");
    assertThat(states(build(settings(), only))).isEqualTo("log done");
    assertThat(lines("SELECT id FROM `log.csv`")).containsExactly("1", "2", "3", "4");
  }

  @Test
  void aRunThatDependsOnTheClockOrFailsLeavesItsFileDue() {
    recipe("now", "orders.csv", "{set: {loaded: CURRENT_TIMESTAMP()}}", "{path: now.csv}");
    recipe("strict", "orders.csv", "{validate: id > 1}", "{path: strict.csv}");
    run("now", RunOptions.DEFAULT);
    assertThatThrownBy(() -> run("strict", RunOptions.DEFAULT)).hasMessageContaining("rejects");

    assertThat(with(settings(), assay -> assay.interactive().project(folder)).nodes())
        .map(
            state -> state.node().file() + " " + state.last().orElse(null) + " " + state.upToDate())
        .contains("now.recipe.yaml DONE false", "strict.recipe.yaml FAILED false");
  }
}
