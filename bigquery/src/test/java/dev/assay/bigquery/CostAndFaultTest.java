package dev.assay.bigquery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.bigquery.LoopbackBigQuery.Fault;
import dev.assay.engine.Rows;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Profile;
import dev.assay.profile.ProfileOptions;
import dev.assay.profile.measure.Counted;
import dev.assay.report.Json;
import dev.assay.session.DryRun;
import dev.assay.session.Settings;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import dev.assay.testing.Fixtures;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What is particular to BigQuery: the bill, and a service that fails now and then. */
@EnabledIf("dev.assay.reference.Reference#isAvailable")
class CostAndFaultTest {
  private static final String TABLE = "bq://test-project.data.t";
  private static final long MIB = 1L << 20;
  @TempDir Path folder;
  private final LoopbackBigQuery server = new LoopbackBigQuery();

  @BeforeEach
  void fill() {
    put(
        Schema.of(new Column("n", Type.INT64), new Column("note", Type.STRING)),
        IntStream.range(0, 25).mapToObj(i -> List.<Object>of((long) i, "note " + i)).toList());
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private void put(Schema schema, List<List<Object>> rows) {
    server.warehouse.put("test-project.data.t", schema, rows, "", false);
  }

  private Settings settings() {
    return new Settings().directory(folder).option("bigquery-endpoint", server.endpoint());
  }

  private List<Json> paidJobs() {
    return server.made.stream().filter(job -> !job.get("configuration").has("dryRun")).toList();
  }

  @Test
  void everyJobIsDryRunFirstCappedLabelledAndRunWhereTheTableIs() {
    try (Assay assay = Assay.open(settings())) {
      assay.profile(TABLE);
      assertThat(assay.session().engines().bytesBilled().orElseThrow())
          .isGreaterThanOrEqualTo(10 * MIB);
    }
    for (Json job : paidJobs()) {
      Json query = job.get("configuration").get("query");
      assertThat(server.made.subList(0, server.made.indexOf(job)))
          .anyMatch(
              earlier ->
                  earlier.get("configuration").has("dryRun")
                      && earlier
                          .get("configuration")
                          .get("query")
                          .get("query")
                          .equals(query.get("query")));
      assertThat(Long.parseLong(query.get("maximumBytesBilled").asText()))
          .isBetween(1L, Budget.DEFAULT_BYTES);
      assertThat(job.get("configuration").get("labels").get("tool").asText()).isEqualTo("assay");
      assertThat(job.get("jobReference").get("location").asText())
          .isEqualTo(LoopbackBigQuery.LOCATION);
    }
    assertThat(paidJobs()).isNotEmpty();
    assertThat(server.warehouse.tables.keySet())
        .as("no dataset is written")
        .allMatch(name -> name.endsWith(".t") || name.contains("._results."));
  }

  @Test
  void aJobThatWouldOutgrowItsBudgetSpendsNothing() {
    put(
        Schema.of(new Column("note", Type.STRING)),
        Collections.nCopies(12, List.of("x".repeat((int) MIB))));
    try (Assay assay = Assay.open(settings().maxBytes(30 * MIB))) {
      assertThatThrownBy(() -> assay.profile(TABLE)).hasMessageContaining("--max-bytes");
    }
    assertThat(paidJobs()).isEmpty();
  }

  @Test
  void aDryRunQuotesOnlyTheNeededColumns() {
    Path checks =
        Fixtures.write(
            folder.resolve("c.checks.yaml"),
            "{assay: 1, source: '" + TABLE + "', purpose: p, rules: [{name: r, expect: n > 0}]}");
    try (Assay assay = Assay.open(settings().dryRun())) {
      assertThatThrownBy(() -> assay.check(checks))
          .isInstanceOfSatisfying(
              DryRun.class,
              stop -> assertThat(stop.cost().columns()).isEqualTo(Map.of(TABLE, List.of("n"))));
    }
    assertThat(paidJobs()).isEmpty();
  }

  @Test
  void theAllowanceOfADryRunCoversTheJob() {
    put(
        Schema.of(
            new Column("id", Type.STRING),
            new Column("n", Type.INT64),
            new Column("kind", Type.STRING)),
        IntStream.range(0, 13_000)
            .mapToObj(i -> List.<Object>of("id-" + i / 2 * 2 + i % 7, i * 37L, "kind " + i % 5))
            .toList());
    long allowed;
    try (Assay assay = Assay.open(settings().dryRun())) {
      DryRun.Cost cost =
          org.junit.jupiter.api.Assertions.assertThrows(DryRun.class, () -> assay.profile(TABLE))
              .cost();
      allowed = cost.bytes() * cost.passes();
    }
    try (Assay assay = Assay.open(settings())) {
      assay.profile(TABLE);
    }
    assertThat(server.bytesRead.get()).isBetween(allowed / 4, allowed);
  }

  @ParameterizedTest
  @EnumSource(
      names = {"ERROR_AFTER_CREATING", "RATE_LIMIT", "JOB_FAILS", "EMPTY_PAGE", "ERROR_ON_PAGE"})
  void aPassingFaultLosesNoRowAndRunsNoJobTwice(Fault fault) {
    server.pageRows = 10;
    server.faults.add(fault);
    try (Assay assay = Assay.open(server.settings())) {
      assertThat(assay.sql("SELECT n FROM `test-project.data.t` ORDER BY n").list())
          .map(row -> row.getLong("n"))
          .isEqualTo(LongStream.range(0, 25).boxed().toList());
    }
    assertThat(server.faults).isEmpty();
    assertThat(server.bytesRead).hasValue(25 * 8);
  }

  @Test
  void aLastingFaultIsReportedAtOnce() {
    server.faults.add(Fault.QUOTA);
    try (Assay assay = Assay.open(server.settings())) {
      assertThatThrownBy(() -> assay.sql("SELECT 1")).hasMessage("BigQuery: Quota exceeded.");
    }
  }

  @Test
  void cancellingEndsTheJob() throws InterruptedException {
    server.faults.add(Fault.NEVER_ENDS);
    try (Assay assay = Assay.open(server.settings())) {
      CompletableFuture<Rows> rows = CompletableFuture.supplyAsync(() -> assay.sql("SELECT 1"));
      while (!server.faults.isEmpty()) {
        Thread.sleep(10);
      }
      assay.cancel();
      assertThatThrownBy(() -> rows.get(30, TimeUnit.SECONDS)).hasRootCauseMessage("Cancelled.");
    }
  }

  @Test
  void parametersReachBigQueryAsValues() {
    try (Assay assay = Assay.open(server.settings().parameter("city", "O'Hare\\"))) {
      assertThat(assay.sql("SELECT @city || '@city'").single().get(0)).isEqualTo("O'Hare\\@city");
    }
  }

  @Test
  void sqlIsSentUnchanged() {
    String sql = "select /* as typed */ 1 AS one";
    try (Assay assay = Assay.open(server.settings())) {
      assay.sql(sql);
    }
    assertThat(paidJobs())
        .map(job -> job.get("configuration").get("query").get("query").asText())
        .containsExactly(sql);
  }

  @Test
  void aSampleUsesTablesampleButNotOnAView() {
    server.warehouse.put(
        "test-project.data.v",
        Schema.of(new Column("n", Type.INT64)),
        List.of(),
        "SELECT n FROM `test-project.data.t`",
        false);
    try (Assay assay = Assay.open(settings())) {
      assertThat(
              assay
                  .profile(
                      assay.source("bq://test-project.data.v"),
                      ProfileOptions.DEFAULT.withSample(100))
                  .rows())
          .isEqualTo(25);
      assay.profile(assay.source(TABLE), ProfileOptions.DEFAULT.withSample(100));
    }
    assertThat(paidJobs()).filteredOn(job -> job.toString().contains("TABLESAMPLE")).hasSize(1);
  }

  @Test
  void profilesNestedJsonAndWideDecimalColumns() {
    Type item = Type.struct(List.of(new Type.Field("sku", Type.STRING)));
    BigDecimal wide = new BigDecimal("1" + "0".repeat(36) + ".5");
    put(
        Schema.of(
            new Column("items", Type.array(item)),
            new Column("extra", Type.JSON),
            new Column("wide", Type.BIGNUMERIC)),
        Collections.nCopies(
            2,
            List.of(
                List.of(new Values.Struct(List.of("sku"), List.of("a"))),
                new Values.Json("{\"k\":1}"),
                wide)));
    try (Assay assay = Assay.open(settings())) {
      Profile profile = assay.profile(TABLE);
      assertThat(profile.duplicateRows()).isEqualTo(1);
      assertThat(profile.column("extra").top()).containsExactly(new Counted("{\"k\":1}", 2));
      assertThat(new BigDecimal(profile.column("wide").max().orElseThrow()))
          .isEqualByComparingTo(wide);
    }
  }

  @Test
  void cloudFilesAreTypedAsLocalOnesAre() {
    server.bucket.put(
        "gs://bucket/day-*.csv",
        new Warehouse.Stored(
            Schema.of(new Column("zip", Type.STRING), new Column("n", Type.STRING)),
            List.of(List.of("007", "1"), List.of("123", "2")),
            "",
            0,
            false));
    try (Assay assay =
        Assay.open(settings().engine("bigquery").option("project", "test-project"))) {
      assertThat(assay.profile("gs://bucket/day-*.csv").columns())
          .map(ColumnProfile::type)
          .containsExactly(Type.STRING, Type.INT64);
    }
  }

  @Test
  void aLargeLocalFileNeedsAScratchDatasetAndExpires() {
    Fixtures.write(folder.resolve("big.csv"), Fixtures.csv("n", 12_000, String::valueOf));
    try (Assay assay =
        Assay.open(settings().engine("bigquery").option("project", "test-project"))) {
      assertThatThrownBy(() -> assay.profile("big.csv")).hasMessageContaining("--scratch-dataset");
    }
    try (Assay assay = Assay.open(server.settings().directory(folder))) {
      assertThat(
              Fixtures.lines(assay.table("t", assay.source("big.csv")).sql("SELECT SUM(n) FROM t")))
          .containsExactly("71994000");
      assertThat(server.warehouse.tables.entrySet())
          .filteredOn(table -> table.getKey().contains(".scratch."))
          .isNotEmpty()
          .allMatch(table -> table.getValue().expires());
    }
    assertThat(server.warehouse.tables.keySet()).noneMatch(name -> name.contains(".scratch."));
  }

  @Test
  void aNameThatBigQueryRefusesIsNotChangedSilently() {
    Path recipe =
        Fixtures.write(
            folder.resolve("r.recipe.yaml"),
            "{assay: 1, source: '"
                + TABLE
                + "', steps: [{rename: {n: Price ($)}}], destination: {table: 'bq://test-project.data.out'}}");
    try (Assay assay = Assay.open(settings())) {
      assertThatThrownBy(() -> assay.run(recipe))
          .hasMessageContaining("refuses the column name Price ($)");
    }
  }
}
