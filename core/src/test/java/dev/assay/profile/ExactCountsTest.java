package dev.assay.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.history.Recorder;
import dev.assay.job.Job;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.finding.FindingKind;
import dev.assay.profile.measure.Counted;
import dev.assay.profile.measure.Summary;
import dev.assay.source.ReadOptions;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import dev.assay.testing.RandomTable;
import dev.assay.testing.Shared;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every count of a profile is that of the rows behind it: by its condition as printed, among the
 * suspect cells, and in the studio. {@code -Dprofile.tables=FOLDER} tries each table of a folder.
 */
class ExactCountsTest extends InFolder {
  private static final int MOST_COLUMNS_TRIED = 14;

  @ParameterizedTest
  @CsvSource({"11, 400", "12, 14000"})
  void onGeneratedTables(int seed, int rows) {
    Profile profile = agreesWithItsRows(write("t.csv", RandomTable.of(seed, rows, 13).csv()));
    assertThat(profile.findings()).hasSizeGreaterThan(8);
  }

  static Stream<String> realTables() throws IOException {
    String folder = System.getProperty("profile.tables");
    if (folder == null) {
      return Stream.of("layoffs.csv.gz", "sellers.csv.gz", "taxis.csv.gz");
    }
    try (Stream<Path> files = Files.list(Path.of(folder))) {
      return files.map(Path::toString).sorted().toList().stream();
    }
  }

  @ParameterizedTest
  @MethodSource("realTables")
  void onRealTables(String table) {
    agreesWithItsRows(
        Path.of(table).isAbsolute() ? Path.of(table) : Shared.file("data/tables/" + table));
  }

  @Test
  void tenWrittenInThreeWaysIsOneNumberOrThreeTexts() {
    Profile profile =
        agreesWithItsRows(
            write("t.csv", "number,text\n10,10\n10.0,10.0\n10.00,10.00\n5,five\n5,5\n"));
    assertThat(profile.column("number").top())
        .containsExactly(new Counted("10.00", 3), new Counted("5.00", 2));
    assertThat(profile.column("number").distinct()).isEqualTo(2);
    assertThat(profile.column("text").top())
        .map(Counted::count)
        .containsExactly(1L, 1L, 1L, 1L, 1L);
    assertThat(profile.column("text").distinct()).isEqualTo(5);
  }

  @Test
  void aFindingThatTheInspectedRowsOnlyHintAtIsCountedOnAll() {
    Profile profile =
        profileOf(
            "t.csv",
            Fixtures.csv(
                "invoice,qty",
                60_000,
                i -> (i % 97 == 0 ? "n/a " + i : 500_000 + i) + "," + (i % 9 + 1)));
    assertThat(profile.findings())
        .filteredOn(finding -> finding.kind() == FindingKind.MIXED_KINDS)
        .map(Finding::rows)
        .containsExactly(619L);
  }

  @ParameterizedTest
  @CsvSource({"INT64,7,1.5", "NUMERIC,7.5,seven", "DATE,2026-01-02,2026-02-30"})
  void anUnreadableCellIsNotAMissingOne(String type, String good, String bad) {
    Path file = write("t.csv", "k,n\na,%s\nb,\nc,x\nd,NA\ne,%s\nf,%1$s\n".formatted(good, bad));
    SourceSpec source = SourceSpec.of(file);
    Job job = Job.start(assay.session());
    LoadedProfile study =
        new Recorder(job)
            .load(
                source.withOptions(ReadOptions.of(Map.of("types", "n=" + type))),
                ProfileOptions.DEFAULT);
    Finding finding =
        study.profile().findings().stream()
            .filter(each -> each.id().equals("unreadable:n"))
            .findFirst()
            .orElseThrow();
    assertThat(finding.rows()).isEqualTo(2);
    assertThat(job.engine().query(study.drillDown().rowsOf(finding)))
        .map(row -> row.getString("n"))
        .containsExactly("x", bad);
    assay.table("source", source.withOptions(ReadOptions.of(Map.of("types", "n=STRING"))));
    assertThat(lines("SELECT k FROM source WHERE " + Sql.text(finding.where()) + " ORDER BY k"))
        .containsExactly("c", "e");
  }

  private Profile agreesWithItsRows(Path file) {
    SourceSpec source = SourceSpec.of(file);
    Job job = Job.start(assay.session());
    LoadedProfile study =
        new Recorder(job)
            .load(source, ProfileOptions.DEFAULT.withCells(folder.resolve("cells.csv")));
    Profile profile = study.profile();
    Map<String, Long> claimed = new LinkedHashMap<>();
    Map<String, Long> found = new LinkedHashMap<>();
    for (Claim claim : claims(profile, study.drillDown())) {
      claimed.put(claim.name(), claim.rows());
      found.put(
          claim.name(),
          job.engine()
              .query(Sql.query("SELECT COUNT(*) AS n FROM {0}", claim.query()))
              .single()
              .getLong("n"));
    }
    assertThat(found).as("rows in the studio").containsExactlyEntriesOf(claimed);

    Map<String, Long> cells = new HashMap<>();
    assay
        .sql("SELECT finding, COUNT(*) AS n FROM `cells.csv` GROUP BY 1")
        .forEach(row -> cells.put(String.valueOf(row.get(0)), row.getLong("n")));
    assay.table("source", source);
    for (Finding finding : profile.findings()) {
      String where = Sql.text(finding.where());
      assertThat(
              assay
                  .sql("SELECT COUNT(*) AS n FROM source AS whole_table WHERE " + where)
                  .single()
                  .getLong("n"))
          .as("%s: %s", finding.id(), where)
          .isEqualTo(finding.rows());
      assertThat(cells.getOrDefault(finding.id(), finding.rows()))
          .as("cells of %s", finding.id())
          .isEqualTo(finding.rows());
    }
    return profile;
  }

  private record Claim(String name, long rows, Query query) {}

  private static List<Claim> claims(Profile profile, DrillDown rows) {
    List<Claim> claims = new ArrayList<>();
    profile
        .findings()
        .forEach(
            finding -> claims.add(new Claim(finding.id(), finding.rows(), rows.rowsOf(finding))));
    for (ColumnProfile column : profile.columns().stream().limit(MOST_COLUMNS_TRIED).toList()) {
      String name = column.name();
      claims.add(new Claim(name + " missing", column.missing(), rows.rowsMissing(name)));
      column.top().stream()
          .limit(3)
          .forEach(
              top ->
                  claims.add(
                      new Claim(
                          name + " = " + top.value(),
                          top.count(),
                          rows.rowsWithValue(name, top.value()))));
      column.patterns().stream()
          .limit(2)
          .forEach(
              top ->
                  claims.add(
                      new Claim(
                          name + " like " + top.value(),
                          top.count(),
                          rows.rowsWithPattern(name, top.value()))));
      List<Summary.Bin> bins = column.summary().map(Summary::histogram).orElse(List.of());
      for (int i = 0; i < bins.size(); i += i == 1 ? Math.max(1, bins.size() - 2) : 1) {
        Optional<String> to = bins.stream().skip(i + 1).findFirst().map(Summary.Bin::from);
        claims.add(
            new Claim(
                name + " from " + bins.get(i).from(),
                bins.get(i).count(),
                rows.rowsBetween(name, bins.get(i).from(), to)));
      }
    }
    return claims;
  }
}
