package dev.assay.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.check.Reason;
import dev.assay.report.Json;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Catalogs written as format 1 wrote them. A whole released project is opened elsewhere. */
class MigrationTest extends InFolder {
  private static final String CHECK =
      """
      {"fit":true,"rows":%d,"reasons":[],"rules":[{"id":"usual","status":"%s","tested":1,"failed":0,
       "metrics":[{"metric":"rows","value":%1$d},{"metric":"missing:a:b","value":0.0}]}]}""";
  private static final String PROFILE =
      """
      {"rows":100,"findings":[],"columns":[{"name":"n","type":"INT64","main_kind":"number","missing":%d,
       "distinct":1,"kinds":{"number":50},"min":"2","max":"2","sum":"100","mean":"2","deviation":null,
       "quantiles":{"0.5":"2"},"top":[{"value":"2","count":50}]}]}""";

  private Connection catalog() throws SQLException {
    write(".assay/.gitignore", "*\n");
    return DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(".assay/catalog.db"));
  }

  /** Each run is its kind, its name and its result. */
  private void formatOne(String... runs) throws SQLException {
    try (Connection catalog = catalog();
        Statement statement = catalog.createStatement()) {
      statement.executeUpdate(
          """
          CREATE TABLE relations (name TEXT PRIMARY KEY COLLATE NOCASE, kind TEXT NOT NULL, definition TEXT NOT NULL, expires INTEGER NOT NULL);
          CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, name TEXT NOT NULL,
            started INTEGER NOT NULL, millis INTEGER NOT NULL, status TEXT NOT NULL, result TEXT NOT NULL);
          CREATE TABLE entries (area TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (area, name));
          PRAGMA user_version = 1""");
      try (PreparedStatement insert =
          catalog.prepareStatement("INSERT INTO runs VALUES (NULL, ?, ?, 0, 0, 'done', ?)")) {
        for (int i = 0; i < runs.length; i += 3) {
          insert.setString(1, runs[i]);
          insert.setString(2, runs[i + 1]);
          insert.setString(3, runs[i + 2]);
          insert.execute();
        }
      }
    }
  }

  @Test
  void driftGoesOnFromWhatFormatOneSaved() throws SQLException {
    formatOne(
        "check",
        "c.yaml",
        CHECK.formatted(100, "passed"),
        "check",
        "c.yaml",
        CHECK.formatted(500, "failed"));
    write("t.csv", Fixtures.csv("id,n", 50, i -> i + ",1"));

    assertThat(
            assay
                .check(
                    write(
                        "c.yaml",
                        "{assay: 1, source: t.csv, rules: [{name: usual, drift: {rows: 30%}}]}"))
                .reasons())
        .map(Reason::message)
        .containsExactly("The table has drifted: rows is 50, where 100 is usual.");
  }

  @Test
  void oldProfilesJoinTheirFeedAndADamagedOneShutsNobodyOut() throws SQLException {
    formatOne(
        "profile",
        "f-2026-01-01.csv",
        PROFILE.formatted(0),
        "profile",
        "other.csv",
        "{\"rows\":",
        "profile",
        "f-2026-01-02.csv",
        PROFILE.formatted(50));

    assertThat(assay.history(Optional.of("f"), Optional.empty()).flags())
        .containsExactly("The missing rate of n in f-*.csv jumped from 0% to 50% on 2026-01-02.");
    assertThat(assay.history(Optional.empty(), Optional.empty()).runs()).hasSize(3);
    assertThat(assay.savedRuns().find(3).result()).isEqualTo(Json.parse(PROFILE.formatted(50)));
  }

  @Test
  void manyMayOpenItAtOnce() throws SQLException {
    formatOne("check", "c.yaml", CHECK.formatted(100, "passed"));

    List<CompletableFuture<List<String>>> opening =
        Stream.generate(
                () -> CompletableFuture.supplyAsync(this::feeds, task -> new Thread(task).start()))
            .limit(6)
            .toList();

    assertThat(opening).map(CompletableFuture::join).containsOnly(List.of("c.yaml"));
  }

  private List<String> feeds() {
    try (Workspace workspace = Workspace.at(folder)) {
      return workspace.runs().feeds();
    }
  }

  @Test
  void aMigrationThatFailsLeavesTheOldFormatWhole() throws SQLException {
    formatOne("check", "c.yaml", CHECK.formatted(100, "passed"));
    try (Connection catalog = catalog();
        Statement statement = catalog.createStatement()) {
      statement.executeUpdate(
          "CREATE TRIGGER fails BEFORE UPDATE ON runs BEGIN SELECT RAISE(FAIL, 'disk full'); END");
      assertThatThrownBy(this::feeds).hasMessageContaining("disk full");
      statement.executeUpdate("DROP TRIGGER fails");
    }

    assertThat(feeds()).containsExactly("c.yaml");
  }

  @Test
  void aLaterFormatIsRefused() throws SQLException {
    try (Connection catalog = catalog();
        Statement statement = catalog.createStatement()) {
      statement.executeUpdate("PRAGMA user_version = " + (Migrations.FORMAT + 1));
    }

    assertThatThrownBy(this::feeds).hasMessageContaining("Upgrade Assay");
  }
}
