package dev.assay.connector.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.error.AssayException;
import dev.assay.recipe.RecipeCompiler;
import dev.assay.recipe.RunResult;
import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import dev.assay.testing.Programs;
import dev.assay.yaml.Cron;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What holds for every database that is reached over a connection. */
abstract class ServerSuite extends DatabaseSuite {
  ServerSuite(TestedDatabase database) {
    super(database);
  }

  /** The options of an address that verifies the server against a certificate. */
  abstract String verifying(Path certificate);

  private String without(String password) {
    return location().replace(":" + TestedDatabase.PASSWORD, password);
  }

  @Test
  void allTablesOfAQueryAreReadAtOneMoment() {
    load(Fixtures.csv("n", 45_000, Integer::toString), "mode: replace");
    Settings changing = database.settings().watcher(query -> direct("DELETE FROM $t WHERE n < 10"));
    try (Assay reading = Assay.open(changing)) {
      assertThat(reading.profile(location()).rows()).isEqualTo(45_000);
    }
    assertThat(ask("SELECT COUNT(*) FROM $t")).containsExactly("44990");
  }

  @Test
  void aBuildShowsAnAddressFromTheEnvironmentByItsVariable() {
    load("n\n1\n", "mode: replace");
    write(
        "r.recipe.yaml",
        "{assay: 1, source: '${env.DB}#" + name + "', steps: [], destination: {path: out.csv}}");
    Settings settings =
        database.settings().directory(folder).environment(Map.of("DB", database.address()));
    try (Assay own = Assay.open(settings)) {
      assertThat(own.lineage(folder).json().toString())
          .contains("${env.DB}#" + name)
          .doesNotContain("127.0.0.1");
    }
  }

  @Test
  void thePasswordOfATableInAStepOrRuleIsNotShown() throws IOException {
    load("n\n1\n", "mode: replace");
    write("in.csv", "n\n1\n1\n2\n");
    String known = "n IN (SELECT n FROM `" + location() + "`)";
    Path recipe =
        write(
            "r.yaml",
            """
        assay: 1
        source: in.csv
        steps:
          - validate: '%1$s'
          - filter: '%1$s'
          - join: {with: '%2$s', using: [n]}
          - sql: 'SELECT * FROM input WHERE %1$s'
        rejects: {path: rejects.csv}
        destination: {path: out.csv}
        """
                .formatted(known, location()));
    Path checks =
        write(
            "c.yaml",
            "{assay: 1, source: in.csv, rules: [{name: known, expect: '" + known + "'}]}");
    RunResult run = assay.run(recipe);
    assertThat(
            List.of(
                run.json().toString(),
                run.sql(),
                run.toString(),
                assay.preview(recipe, Optional.empty(), OptionalInt.empty()).toString(),
                assay.check(checks).toString(),
                assay.profile(location()).toString(),
                Files.readString(folder.resolve("rejects.csv")),
                assay.compile(recipe, Optional.empty(), RecipeCompiler.Target.BIGQUERY),
                assay.check(checks).json().toString()))
        .allSatisfy(
            shown -> assertThat(shown).contains("127.0.0.1").doesNotContain("s3cr", "w/rd"));
  }

  @Test
  void thePasswordIsInNoResultMessageOrStoredByte() throws IOException {
    assay.init(folder);
    StringBuilder shown = new StringBuilder(load("n\n1\n", "mode: append").json().toString());
    shown.append(assay.profile(location()).json()).append(assay.profile(location()).document());
    shown.append(
        assay
            .check(
                write(
                    "c.checks.yaml",
                    "{assay: 1, source: '" + location() + "', purpose: p, key: [n]}"))
            .json());
    Path recipe =
        write(
            "v.recipe.yaml",
            "{assay: 1, source: '"
                + location()
                + "', steps: [], destination: {table: v, mode: view}}");
    List<Supplier<Object>> jobs =
        List.of(
            () -> assay.compile(recipe, Optional.empty(), RecipeCompiler.Target.BIGQUERY),
            () -> assay.compile(recipe, Optional.empty(), RecipeCompiler.Target.DUCKDB),
            () -> assay.run(recipe).json(),
            () -> ask("CREATE VIEW w AS SELECT * FROM $t"),
            () -> ask("SELECT nothing FROM $t"),
            () -> assay.profile(location() + "x"),
            () ->
                assay.profile(
                    location()
                        .replace(
                            "127.0.0.1:" + database.port(), "127.0.0.1:" + Programs.freePort())),
            () -> assay.profile(database.address() + "?colour=red#t"),
            () -> assay.profile(without(":" + TestedDatabase.PASSWORD + "x")),
            () ->
                assay
                    .scheduler()
                    .add(
                        assay.source(location()),
                        Optional.of(Cron.of("0 6 * * *", "UTC", Optional.empty()))));
    for (Supplier<Object> job : jobs) {
      try {
        shown.append(job.get());
      } catch (AssayException e) {
        shown.append(e.getMessage());
      }
    }
    try (Stream<Path> files = Files.walk(folder.resolve(".assay"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        shown.append(new String(Files.readAllBytes(file), UTF_8));
      }
    }
    assertThat(shown).contains("127.0.0.1").doesNotContain("s3cr", "w/rd");
  }

  @Test
  void aServerIsVerifiedAgainstTheCertificateGiven() {
    direct("CREATE TABLE $t (n int)");
    String address = database.address() + "?%s#" + name;
    assertThat(
            assay
                .profile(address.formatted(verifying(database.home().resolve("server.crt"))))
                .rows())
        .isZero();
    assertThatThrownBy(
            () -> assay.profile(address.formatted(verifying(database.home().resolve("other.crt")))))
        .hasMessageContaining("TLS");
  }

  @Test
  void aConfinedSessionReachesOnlyWhatIsAllowed() {
    direct("CREATE TABLE $t (n int)");
    try (Assay confined = Assay.open(database.settings().confinedTo(List.of(folder)))) {
      assertThatThrownBy(() -> confined.profile(location())).hasMessageContaining("--allow");
    }
    try (Assay confined =
        Assay.open(new Settings().confinedTo(List.of(folder)).allowing(List.of(location())))) {
      assertThat(confined.profile(without("")).rows()).isZero();
      assertThatThrownBy(() -> confined.profile(without("").replace("#", "?user=other#")))
          .hasMessageContaining("--allow");
    }
  }

  @Test
  void aValueThatAColumnWouldCutOrRoundStopsTheRun() {
    direct(
        "CREATE TABLE $t (code varchar(3), fixed char(3), price decimal(5,2), share float4, small smallint, seen time(0))");
    List<String> sound = List.of("abc", "ab", "1.25", "0.1", "7", "10:00:01");
    List<String> harmed = List.of("abc  ", "ab ", "1.255", "0.123456789012", "70000", "10:00:01.5");
    String header = "code,fixed,price,share,small,seen\n";
    load(header + String.join(",", sound), "mode: append");
    for (int i = 0; i < sound.size(); i++) {
      List<String> row = new ArrayList<>(sound);
      row.set(i, '"' + harmed.get(i) + '"');
      assertThatThrownBy(() -> load(header + String.join(",", row), "mode: replace"))
          .as(harmed.get(i))
          .hasMessageContaining(header.strip().split(",")[i]);
    }
    assertThat(ask("SELECT * FROM $t")).containsExactly(String.join("|", sound));
  }

  /** The connection is cut after each of its messages in turn, up to the commit. */
  @Test
  void aCutConnectionLeavesTheOldRowsOrSaysThatTheOutcomeIsUnknown() throws IOException {
    direct("CREATE TABLE $t (k int, v int)", "INSERT INTO $t VALUES (1, 1)");
    int tables = assay.tables(assay.source(database.address())).orElseThrow().relations().size();
    write("in.csv", "k,v\n1,10\n2,20\n");
    boolean unknown = false;
    for (int messages = 8; !unknown; messages += 3) {
      try (CuttingProxy proxy = new CuttingProxy(database.port(), messages)) {
        String through =
            database.address().replace(":" + database.port(), ":" + proxy.port())
                + "?"
                + plain()
                + "#"
                + name;
        Path recipe =
            write(
                "r.recipe.yaml",
                "{assay: 1, source: in.csv, steps: [], destination: {table: '"
                    + through
                    + "', mode: merge, key: [k]}}");
        AssayException failure =
            org.assertj.core.api.Assertions.catchThrowableOfType(
                AssayException.class, () -> assay.run(recipe));
        unknown = failure.getMessage().contains("outcome is unknown");
        if (!unknown) {
          assertThat(direct("SELECT * FROM $t")).as(failure.getMessage()).containsExactly("1|1");
        }
      }
    }
    load("k,v\n1,10\n2,20\n", "mode: merge, key: [k]");
    assertThat(direct("SELECT * FROM $t ORDER BY k")).containsExactly("1|10", "2|20");
    assertThat(assay.tables(assay.source(database.address())).orElseThrow().relations())
        .hasSize(tables);
  }

  /** The option of an address that turns TLS off. */
  abstract String plain();
}
