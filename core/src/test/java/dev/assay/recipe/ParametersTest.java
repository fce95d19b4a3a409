package dev.assay.recipe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.assay.Assay;
import dev.assay.check.Reason;
import dev.assay.project.BuildResult;
import dev.assay.session.ParameterText;
import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import dev.assay.testing.PlainDuckDb;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParametersTest {
  private static final String SECRET = "s3cr3t-folder";

  @TempDir Path folder;
  private final List<String> notices = new ArrayList<>();

  @BeforeEach
  void writeTable() {
    write("in.csv", "id,city,day\n1,O'Hare,2026-03-01\n2,York,2026-03-02\n10,York,2026-03-03\n");
  }

  private Path write(String name, String text) {
    return Fixtures.write(folder.resolve(name), text);
  }

  private Settings settings(String... parameters) {
    Settings settings =
        new Settings().directory(folder).notices(notices::add).environment(Map.of("DIR", SECRET));
    Stream.of(parameters).map(ParameterText::parse).forEach(settings::parameter);
    return settings;
  }

  private Path recipe(String params, String filter) {
    return write(
        "r.recipe.yaml",
        "assay: 1\nparams: %s\nsource: in.csv\nsteps: [{filter: \"%s\"}, {keep: [id]}]\ndestination: {path: out.csv, allow_empty: true}"
            .formatted(params, filter));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '~',
      textBlock =
"""
{city: {type: STRING}} ¦ city = @city ¦ city=O'Hare ¦ id 1
{city: {default: York}} ¦ city = @CITY ¦ city=x' OR TRUE -- ¦ id
{city: {default: York}, n: {type: INT64}} ¦ city = @city AND id > @n ¦ n=9 ¦ id 10
{} ¦ id < @n ¦ n:INT64=3 ¦ id 1 2
{} ¦ day >= @since AND day < @run_date ¦ since=2026-03-02 ¦ id 2
""")
  void aParameterIsATypedValue(String params, String filter, String given, String expected)
      throws IOException {
    try (Assay assay = Assay.open(settings(given).runDate(LocalDate.of(2026, 3, 3)))) {
      assay.run(recipe(params, filter));
    }
    assertThat(Files.readAllLines(folder.resolve("out.csv"))).containsExactly(expected.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '~',
      textBlock =
"""
{n: {type: INT64}} ¦ n=ten ¦ n is INT64
{n: {type: INT64}} ¦ n:STRING=1 ¦ declared INT64
{n: {type: NUMERIC}} ¦ n=0.0000000001 ¦ more digits
{n: {type: INT64}, m: {}} ¦ n=1 ¦ Give --param m=VALUE
{n: {type: INT64, default: 1}} ¦ nn=2 ¦ Did you mean n?
""")
  void aMistakeIsNamedAndNothingRuns(String params, String given, String words) {
    try (Assay assay = Assay.open(settings(given))) {
      assertThatThrownBy(() -> assay.run(recipe(params, "id > @n"))).hasMessageContaining(words);
    }
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  @Test
  void locationsTakeParametersButNeverWhatAValueHolds() {
    Path recipe =
        write(
            "r.recipe.yaml",
            "{assay: 1, params: {from: {default: in}}, source: '${from}.csv', steps: [], destination: {path: '${run_date}/$${a}${to}.csv'}}");
    try (Assay assay =
        Assay.open(
            settings("to=${env.DIR}").parameter("from", "in").runDate(LocalDate.of(2026, 1, 2)))) {
      assay.run(recipe);
    }
    assertThat(folder.resolve("2026-01-02/${a}${env.DIR}.csv")).exists();
  }

  @Test
  void checksAndQueriesTakeThemToo() {
    Path checks =
        write(
            "c.checks.yaml",
            "{assay: 1, params: {most: {type: INT64}}, source: in.csv, purpose: p, rules: [{name: small, expect: id <= @most}]}");
    try (Assay assay = Assay.open(settings("most=2"))) {
      assertThat(assay.check(checks).reasons())
          .singleElement()
          .extracting(Reason::rows)
          .isEqualTo(1L);
      assay.sql("CREATE VIEW v AS SELECT CONCAT(@most, '!') AS x");
    }
    try (Assay assay = Assay.open(settings())) {
      assertThat(Fixtures.lines(assay.sql("SELECT x FROM v"))).containsExactly("2!");
    }
  }

  @Test
  void compileKeepsThemAndNeedsNoValues() throws SQLException {
    Path recipe = recipe("{city: {type: STRING}}", "city = @city");
    try (Assay assay = Assay.open(settings());
        PlainDuckDb duck = new PlainDuckDb()) {
      Function<RecipeCompiler.Target, String> sql =
          target -> assay.compile(recipe, Optional.empty(), target);
      assertThat(sql.apply(RecipeCompiler.Target.BIGQUERY)).contains("@city");
      assertThat(sql.apply(RecipeCompiler.Target.SPARK)).contains(":city");
      String[] statements = sql.apply(RecipeCompiler.Target.DUCKDB).split("(?m)^(?=WITH)");
      String script =
          statements[0] + "PREPARE q AS " + statements[1] + "; EXECUTE q(city := 'O''Hare')";
      assertThat(duck.lines(script, "")).containsExactly("1");
    }
  }

  @Test
  void aSecretReachesNoResultAndNoFileOfTheWorkspace() throws IOException {
    write(SECRET + "/in.csv", "id,day\n1,01/02/2026\n1,2,3\n");
    write(SECRET + "/o.csv", "id\n1\n");
    write("c.checks.yaml", "{assay: 1, source: '${env.DIR}/in.csv', purpose: p, key: [id]}");
    write(
        "v.recipe.yaml",
        "{assay: 1, source: '${env.DIR}/o*.csv', steps: [], destination: {table: v, mode: view}}");
    write(
        "f.recipe.yaml",
        "{assay: 1, source: '${env.DIR}/absent.csv', steps: [], destination: {path: f.csv}}");
    Path recipe =
        write(
            "r.recipe.yaml",
            "{assay: 1, source: '${env.DIR}/in.csv', steps: [{join: {with: '${env.DIR}/o.csv', using: id}}], rejects: {path: bad.csv}, destination: {path: '${env.DIR}/result.csv'}}");
    List<String> shown = new ArrayList<>();
    try (Assay assay = Assay.open(settings())) {
      assay.init(folder);
      RunResult run = assay.run(recipe);
      BuildResult build = assay.build(folder);
      Stream.of(
              run,
              build,
              assay.check(
                  folder.resolve("c.checks.yaml"),
                  Optional.empty(),
                  Optional.of(folder.resolve("failing.csv"))),
              assay.preview(recipe, Optional.empty(), OptionalInt.empty()),
              assay.lineage(folder),
              assay.interactive().project(folder),
              assay.history(Optional.empty(), Optional.empty()))
          .forEach(
              report ->
                  shown.addAll(List.of(report.document().toString(), report.json().toString())));
      shown.add(catchThrowable(() -> assay.run(folder.resolve("f.recipe.yaml"))).toString());
      shown.add(run.json() + assay.compile(recipe, Optional.empty(), RecipeCompiler.Target.DUCKDB));
      assertThat(Fixtures.lines(assay.sql("SELECT id FROM v"))).containsExactly("1");
    }
    try (Stream<Path> files = Files.walk(folder.resolve(".assay"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        shown.add(file + " " + Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    shown.add(Files.readString(folder.resolve("bad.csv")));
    shown.add(Files.readString(folder.resolve("failing.csv")));
    assertThat(
            Stream.concat(shown.stream(), notices.stream())
                .filter(text -> text.contains("s3cr3t"))
                .map(text -> text.substring(0, Math.min(600, text.length()))))
        .isEmpty();
  }
}
