package dev.assay.bigquery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.bigquery.LoopbackBigQuery.Fault;
import dev.assay.check.Reason;
import dev.assay.destination.RunStopped;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.ProfileOptions;
import dev.assay.recipe.RunResult;
import dev.assay.report.Json;
import dev.assay.session.Settings;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.testing.Fixtures;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables as companies have them: large, protected, partitioned, and in a region. */
@EnabledIf("dev.assay.reference.Reference#isAvailable")
class CompanyTablesTest {
  private static final String NAME = "test-project.data.t";
  private static final String TABLE = "bq://" + NAME;
  private static final long GIB = 1L << 30;
  private static final Column N = new Column("n", Type.INT64);
  private static final Column NOTE = new Column("note", Type.STRING);

  @TempDir Path folder;
  private final LoopbackBigQuery server = new LoopbackBigQuery();
  private final TableOptions options = server.warehouse.optionsOf(NAME);
  private final List<String> notices = new ArrayList<>();

  @BeforeEach
  void fill() {
    server.warehouse.put(
        NAME, Schema.of(N, NOTE), List.of(List.of(1L, "a"), List.of(2L, "b")), "", false);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private Settings settings() {
    return server.settings().directory(folder).notices(notices::add);
  }

  private <T> T with(Settings settings, Function<Assay, T> work) {
    try (Assay assay = Assay.open(settings)) {
      return work.apply(assay);
    }
  }

  private RunResult load(Settings settings, String csv, String mode) {
    Fixtures.write(folder.resolve("in.csv"), csv);
    return run(
        settings, "source: in.csv, steps: [], destination: {table: '" + TABLE + "', " + mode + "}");
  }

  private RunResult run(Settings settings, String recipe) {
    Path file = Fixtures.write(folder.resolve("r.yaml"), "{assay: 1, " + recipe + "}");
    return with(settings, assay -> assay.run(file));
  }

  private List<String> rows(String name) {
    return server.warehouse.tables.get(name).rows().stream().map(Object::toString).toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mode: replace                | [2, x] [3, c]
          mode: append                 | [1, a] [2, b] [2, x] [3, c]
          mode: merge, key: [n]        | [1, a] [2, x] [3, c]
          mode: incremental, column: n | [1, a] [2, b] [2, x] [3, c]
          """)
  void aWriteKeepsPoliciesAndServesARequiredFilter(String mode, String expected) {
    options.hasRowPolicy = true;
    options.partitionedBy = "n";
    options.requiresFilter = true;
    load(settings(), "n,note\n2,x\n3,c\n", mode);
    assertThat(rows(NAME)).containsExactlyInAnyOrder(expected.split("(?<=]) "));
    assertThat(server.warehouse.optionsOf(NAME).hasRowPolicy).isTrue();
  }

  @Test
  void aColumnWithADefaultMayBeLeftOutAndAReplaceChangesNoType() {
    options.defaults = Map.of("note", "default");
    load(settings(), "n\n3\n", "mode: append");
    assertThatThrownBy(() -> load(settings(), "n,note\n2.5,x\n", "mode: replace"))
        .hasMessageContaining("n is INT64 there");
    assertThat(rows(NAME)).containsExactly("[1, a]", "[2, b]", "[3, default]");
  }

  @Test
  void anAppendCostsTheBatchAndStillKnowsAGrownInput() {
    options.claimedBytes = 5 * GIB;
    load(settings(), "n,note\n3,c\n4,d\n", "mode: append");
    load(settings(), "n,note\n5,e\n", "mode: append");
    assertThat(server.bytesRead.get()).isLessThan(10_000);
    assertThatThrownBy(() -> load(settings(), "n,note\n3,c\n4,d\n6,f\n", "mode: append"))
        .isInstanceOf(RunStopped.class)
        .hasMessageContaining("grown");
    assertThat(rows(NAME)).hasSize(5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"mode: replace", "mode: merge, key: [n]"})
  void aDestinationThatTheBudgetCannotCoverSpendsNothing(String mode) {
    options.claimedBytes = 5 * GIB;
    server.warehouse.put(
        "test-project.data.in", Schema.of(N, NOTE), List.of(List.of(3L, "c")), "", false);
    String recipe =
        "source: 'bq://test-project.data.in', steps: [], destination: {table: '"
            + TABLE
            + "', "
            + mode
            + "}";
    assertThatThrownBy(() -> run(settings().maxBytes(4 * GIB), recipe))
        .hasMessageContaining("--max-bytes");
    assertThat(server.bytesRead).hasValue(0);
  }

  @Test
  void aScriptThatFailsIsNotRunAgain() {
    server.faults.add(Fault.FAILS_AFTER_WRITING);
    String insert = "INSERT INTO `" + NAME + "` (n, note)\nSELECT %d, 'z'";
    assertThatThrownBy(
            () ->
                with(
                    settings(),
                    assay -> assay.sql(insert.formatted(8) + ";\n" + insert.formatted(9))))
        .hasMessageContaining("earlier statements");
    assertThat(rows(NAME)).hasSize(4);
  }

  @Test
  void anOutageIsWaitedOut() {
    server.faults.add(Fault.OUTAGE_DURING_WRITE);
    server.outage = 9;
    load(settings().option("outage-seconds", "10"), "n,note\n3,c\n", "mode: merge, key: [n]");
    assertThat(rows(NAME)).hasSize(3);
  }

  @Test
  void aJobThatCannotBeFollowedIsCancelled() {
    server.faults.add(Fault.OUTAGE_DURING_WRITE);
    server.outage = 2;
    server.finishesInOutage = false;
    assertThatThrownBy(
            () ->
                load(
                    settings().option("outage-seconds", "0"),
                    "n,note\n3,c\n",
                    "mode: merge, key: [n]"))
        .hasMessageContaining("was cancelled");
    assertThat(server.isBusy()).isFalse();
    assertThat(rows(NAME)).hasSize(2);
  }

  @Test
  void anOutcomeThatCannotBeLearntIsCalledUnknown() {
    server.faults.add(Fault.OUTAGE_DURING_WRITE);
    server.outage = Integer.MAX_VALUE;
    assertThatThrownBy(
            () ->
                load(
                    settings().option("outage-seconds", "0"),
                    "n,note\n3,c\n",
                    "mode: merge, key: [n]"))
        .hasMessageContainingAll("unknown", "assay_", TABLE);
  }

  @Test
  void aTableWithRowSecurityIsProfiledAndItsBillIsUnknown() {
    Function<Assay, Json> columns =
        assay ->
            assay
                .profile(assay.source(TABLE), ProfileOptions.DEFAULT.withSample(100))
                .json()
                .get("columns");
    Json open = with(settings(), columns);
    options.hasRowPolicy = true;
    try (Assay assay = Assay.open(settings())) {
      assertThat(columns.apply(assay)).isEqualTo(open);
      assertThat(assay.bytesBilled()).isEmpty();
    }
    assertThat(notices).anyMatch(notice -> notice.contains("unknown"));
    options.claimedBytes = 5 * GIB;
    assertThatThrownBy(() -> with(settings().maxBytes(GIB), columns))
        .hasMessageContaining("--max-bytes");
  }

  @Test
  void columnsThatMayBeReadAreCheckedBesideOnesThatMayNot() {
    options.guarded = Set.of("note");
    Path checks =
        Fixtures.write(
            folder.resolve("c.yaml"),
            "{assay: 1, source: '" + TABLE + "', purpose: p, columns: {n: {between: [1, 1]}}}");
    assertThat(with(settings(), assay -> assay.check(checks)).reasons())
        .map(Reason::rows)
        .containsExactly(1L);
    assertThatThrownBy(() -> with(settings(), assay -> assay.profile(TABLE)))
        .hasMessageContaining("policy tag");
    assertThatThrownBy(() -> load(settings(), "n,note\n2,b\n", "mode: merge, key: [n]"))
        .hasMessageContaining("policy tag");
  }

  @Test
  void anIngestionTimeTableIsFilteredByItsPseudocolumn() {
    Instant day = Instant.parse("2026-01-01T00:00:00Z");
    server.warehouse.put(
        NAME,
        Schema.of(
            N,
            new Column("_PARTITIONTIME", Type.TIMESTAMP, true),
            new Column("_PARTITIONDATE", Type.DATE, true)),
        List.of(
            List.of(1L, day, LocalDate.of(2026, 1, 1)),
            List.of(2L, day.plusSeconds(86_400), LocalDate.of(2026, 1, 2))),
        "",
        false);
    options.partitionedBy = "_PARTITIONTIME";
    options.requiresFilter = true;
    for (String where :
        List.of("_PARTITIONTIME >= '2026-01-02'", "_PARTITIONDATE = '2026-01-02'")) {
      Profile profile =
          with(
              settings(),
              assay -> assay.profile(assay.source(TABLE), ProfileOptions.DEFAULT.withWhere(where)));
      assertThat(profile.rows()).isEqualTo(1);
      assertThat(profile.columns()).map(ColumnProfile::name).containsExactly("n");
    }
  }

  @Test
  void aQueryThatIsTooComplexIsSplit() {
    server.warehouse.mostSelects = 12;
    String parts =
        IntStream.range(0, 40)
            .mapToObj(
                i -> "SELECT " + (i < 30 ? "NULL" : "note") + " AS note, n + " + i + " AS n FROM t")
            .collect(Collectors.joining(" UNION ALL "));
    String query = "WITH u AS (" + parts + ") SELECT SUM(n), COUNT(note) FROM u";
    assertThat(
            Fixtures.lines(
                with(settings(), assay -> assay.table("t", assay.source(TABLE)).sql(query))))
        .containsExactly((40 * 3 + 2 * 780) + "|20");
  }

  @Test
  void theHeaderOfCloudFilesOfTextAloneIsKept() {
    server.bucket.put(
        "gs://bucket/a.csv",
        new Warehouse.Stored(
            Schema.of(new Column("city", Type.STRING), new Column("Post code", Type.STRING)),
            List.of(List.of("York", "YO"), List.of("city", "Post code")),
            "",
            0,
            false));
    Profile profile = with(settings(), assay -> assay.profile("gs://bucket/a.csv"));
    assertThat(profile.columns()).map(ColumnProfile::name).containsExactly("city", "Post code");
    assertThat(profile.rows()).isEqualTo(2);
  }

  @Test
  void onlyNamesAndFunctionsOfBigQueryArePrinted() {
    Fixtures.write(folder.resolve("in.csv"), "price €,°C\n0,\n2,3\n");
    run(
        settings(),
        "source: in.csv, steps: [{set: {a: NULLIFZERO(`price €`), b: ZEROIFNULL(`°C`)}}], destination: out.csv");
    assertThat(folder.resolve("out.csv")).hasContent("price €,°C,a,b\n0,,,0\n2,3,2,3\n");
  }
}
