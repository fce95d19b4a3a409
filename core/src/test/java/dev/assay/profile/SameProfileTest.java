package dev.assay.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Assay;
import dev.assay.error.Place;
import dev.assay.job.Job;
import dev.assay.profile.count.Counter;
import dev.assay.profile.count.EngineCounter;
import dev.assay.profile.count.held.OnePassCounter;
import dev.assay.profile.finding.Finding;
import dev.assay.profile.measure.ValueKind;
import dev.assay.report.Json;
import dev.assay.session.Settings;
import dev.assay.source.ReadOptions;
import dev.assay.source.Sample;
import dev.assay.source.SourceSpec;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Table;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import dev.assay.testing.RandomTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Nothing but the cells may change a profile. {@code -Dprofile.seeds=N} tries more tables. */
class SameProfileTest extends InFolder {
  /** Enough rows for a column to have more values than are listed. */
  private static final int MANY = 14_000;

  private static final List<String> HOSTILE =
      List.of(
          "source",
          "t",
          "n",
          "text",
          "cell0",
          "value",
          "list",
          "assay_copies",
          "_ASSAY_ROW",
          "select",
          "a b`c'd\"e",
          "row",
          "rows",
          "{0}",
          "$row",
          "kept1",
          "copies",
          "reading0");

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("profile.seeds", 1));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void eachWayOfCountingAndEachSample(int seed) {
    for (int rows : List.of(300, MANY)) {
      write("t.csv", RandomTable.of(seed, rows, 13).csv());
      String expected = sameInEachWay(assay.source("t.csv"));
      assertThat(
              counted(
                  assay.source("t.csv"),
                  job -> request -> new EngineCounter(job).count(withSampleOf(20, request))))
          .isEqualTo(expected);
    }
  }

  @Test
  void aNumberThatIsDeclaredMissingAmongMany() {
    write(
        "t.csv",
        Fixtures.csv(
            "n,m", MANY, i -> (i % 100 == 0 ? -999 : i) + "," + (i % 50 == 0 ? -999 : i % 7)));
    SourceSpec spec = assay.source("t.csv").withOptions(ReadOptions.of(Map.of("missing", "-999")));
    sameInEachWay(spec);
    List<ColumnProfile> columns = assay.profile(spec, ProfileOptions.DEFAULT).columns();
    assertThat(columns).map(ColumnProfile::missing).containsExactly(MANY / 100L, MANY / 50L);
    assertThat(columns).map(column -> column.min().orElseThrow()).containsExactly("1", "0");
  }

  @Test
  void paddedNullTextAmongManyTexts() {
    List<String> missing = List.of("N/A", " N/A", "\u00a0null\t", "  ", "\u3000");
    write(
        "t.csv",
        Fixtures.csv(
            "id,name", MANY, i -> i + "," + (i % 100 < 5 ? missing.get(i % 100) : "Name " + i)));
    sameInEachWay(assay.source("t.csv"));
    assertThat(assay.profile("t.csv").column("name").missing()).isEqualTo(MANY / 20L);
  }

  /** The sample misses the numbers, and the different cells are mostly words. */
  @Test
  void theMainKindOfAMixedColumnGoesByAllRows() {
    write(
        "t.csv",
        Fixtures.csv("id,size", 16_001, i -> i + "," + (i % 4 == 0 ? "about " + i % 400 : i % 3)));
    sameInEachWay(assay.source("t.csv"));
    assertThat(assay.profile("t.csv").columns().get(1).mainKind()).isEqualTo(ValueKind.NUMBER);
  }

  @Test
  void aSeriesWithHolesAndPackedFields() {
    LocalDateTime start = LocalDateTime.of(2026, 3, 13, 0, 0);
    DateTimeFormatter written = DateTimeFormatter.ofPattern("dd/MM/yyyy,HH:mm:ss", Locale.ROOT);
    write(
        "t.csv",
        Fixtures.csv(
            "day,time,volts,amps,place",
            MANY,
            i ->
                start.plusMinutes(i + i / 3000 * 17).format(written)
                    + (i % 1000 < 4 ? ",?," : "," + (220 + i % 23) + ".5,")
                    + (i % 1700 == 9 ? -9999 : 10 + i % 19)
                    + (i % 3 == 0 ? ",Lisbon." : i % 3 == 1 ? ",Lisbon" : ",Nairobi")
                    + " / North / street"
                    + i));
    assertThat(sameInEachWay(assay.source("t.csv"))).contains("\"gaps:", "\"packed");
  }

  @Test
  void moreRowsThanTheSampleLeadsOneToExpect() {
    write("t.csv", RandomTable.of(7, 3000, 13).csv());
    assertThat(
            counted(
                assay.source("t.csv"),
                job ->
                    request ->
                        onePass(job, true, 2000)
                            .count(
                                new Counter.Request(
                                    request.source(),
                                    request.rows(),
                                    request.columns(),
                                    request.counted(),
                                    request.sample(),
                                    10))))
        .isEqualTo(counted(assay.source("t.csv"), EngineCounter::new));
  }

  @Test
  void pastTheMemoryLimitTheEngineCounts() {
    write("t.csv", RandomTable.of(8, MANY, 13).csv());
    String expected = assay.profile("t.csv").json().pretty();
    for (long megabytes : List.of(252L, 1000L)) {
      try (Assay limited =
          Assay.open(engine.settings().directory(folder).memory(megabytes << 20))) {
        Job job = Job.start(limited.session());
        LoadedProfile loaded =
            job.read(() -> new Profiler(job).load(limited.source("t.csv"), ProfileOptions.DEFAULT));
        assertThat(loaded.facts().loaded().held().isPresent()).isEqualTo(megabytes == 1000);
        assertThat(loaded.profile().json().pretty()).isEqualTo(expected);
      }
    }
  }

  /** Under a memory limit the engine measures the numbers and times that Java otherwise sorts. */
  @Test
  void storedNumbersAndTimes() {
    write(
        "n.csv", Fixtures.csv("n,money", MANY, i -> i % 13_500 + "," + (i % 13_400 - 70) + ".37"));
    assay.sql(
        """
        SELECT n * 7919 - 5000000 AS whole, IF(n = 1, -9223372036854775807 - 1, n) AS least,
          money, n * NUMERIC '1e15' AS vast,
          CASE n WHEN 3 THEN CAST('nan' AS FLOAT64) WHEN 4 THEN NULL ELSE (n - 99) / 8 END AS real,
          DATE_ADD(DATE '1950-01-01', INTERVAL n DAY) AS day,
          TIME_ADD(TIME '00:00:00', INTERVAL n * 1500 MILLISECOND) AS clock,
          DATETIME_ADD(DATETIME '1969-12-31', INTERVAL n * n SECOND) AS civil,
          TIMESTAMP_MICROS(n * 999999937) AS instant
        FROM `n.csv`""",
        Place.startOf("query"),
        folder.resolve("t.parquet"));
    try (Assay limited = Assay.open(new Settings().directory(folder).memory(1L << 30))) {
      assertThat(assay.profile("t.parquet").json().pretty())
          .isEqualTo(limited.profile("t.parquet").json().pretty());
    }
  }

  /** A wider file has a smaller sample, from which its types are proposed. */
  @ParameterizedTest
  @MethodSource("seeds")
  void theSampleOfAWideFile(int seed) {
    RandomTable table = RandomTable.of(seed, 5000, 6);
    Profile narrow = profileOf("narrow.csv", table.csv());
    write(
        "wide.csv",
        table.with(IntStream.range(0, 300).mapToObj(i -> "x" + i).toList(), row -> "").csv());
    Profile wide =
        assay.profile(
            assay.source("wide.csv"),
            ProfileOptions.DEFAULT.withColumns(table.names().toArray(String[]::new)));
    assertThat(wide.columns()).isEqualTo(narrow.columns());
    assertThat(wide.findings())
        .map(Finding::json)
        .isEqualTo(narrow.findings().stream().map(Finding::json).toList());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void anUnrelatedColumn(int seed) {
    RandomTable table = RandomTable.of(seed + 100, 6000, 8);
    Profile without = profileOf("a.csv", table.csv());
    Profile with =
        profileOf(
            "b.csv",
            table.with(List.of("extra"), row -> "v" + Math.floorMod(row.hashCode(), 7)).csv());
    assertThat(with.columns()).startsWith(without.columns().toArray(ColumnProfile[]::new));
    assertThat(with.key()).isEqualTo(without.key());
    assertThat(with.findings())
        .map(Finding::message)
        .isEqualTo(without.findings().stream().map(Finding::message).toList());
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void hostileNames(int seed) throws IOException {
    RandomTable table = RandomTable.of(seed + 200, 1500, 13);
    List<String> expected = byPosition(table);
    for (int start : List.of(0, 7)) {
      Iterator<String> hostile = HOSTILE.listIterator(start);
      List<String> names =
          table.names().stream()
              .map(name -> name.matches("c\\d+") ? hostile.next() : name)
              .toList();
      assertThat(byPosition(new RandomTable(names, table.rows())))
          .as("%s", names)
          .containsExactlyElementsOf(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theCacheAndSuspectCells(int seed) throws IOException {
    Path file = write("t.csv", RandomTable.of(seed + 300, MANY, 9).csv());
    Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000_123));
    Json expected = assay.profile("t.csv").json();
    assay.init(folder);
    try (Assay caching = Assay.open(engine.settings().directory(folder))) {
      for (int run = 0; run < 2; run++) {
        Job job = Job.start(caching.session());
        Profiler byEngine = new Profiler(job, new EngineCounter(job));
        assertThat(
                job.read(() -> byEngine.load(caching.source("t.csv"), ProfileOptions.DEFAULT))
                    .profile()
                    .json())
            .isEqualTo(expected);
        assertThat(folder.resolve(".assay/cache")).isNotEmptyDirectory();
      }
      assertThat(
              caching
                  .profile(
                      caching.source("t.csv"),
                      ProfileOptions.DEFAULT.withCells(folder.resolve("cells.csv")))
                  .json())
          .isEqualTo(expected);
    }
  }

  @Test
  void aConditionOrALaterQueryGetsTheCellAsWrittenWhereItNeedsText() {
    write("t.csv", Fixtures.csv("n", MANY, i -> i + (i % 2 == 0 ? ".5" : ".50")));
    assertThat(
            assay
                .profile(
                    assay.source("t.csv"), ProfileOptions.DEFAULT.withWhere("ENDS_WITH(n, '.5')"))
                .rows())
        .isEqualTo(MANY / 2);
    for (boolean many : List.of(true, false)) {
      Job job = Job.start(assay.session());
      Table rows =
          job.read(
                  () ->
                      new Profiler(job, new EngineCounter(job, (sample, size) -> many))
                          .load(assay.source("t.csv"), ProfileOptions.DEFAULT))
              .table();
      assertThat(
              Fixtures.lines(
                  job.engine()
                      .query(
                          Sql.query("SELECT COUNTIF(ENDS_WITH(n, '.5')), MAX(n) FROM {0}", rows))))
          .containsExactly("7000|13999.5");
    }
  }

  /** A table's figures, findings and suspect cells, with each column's position for its name. */
  private List<String> byPosition(RandomTable table) throws IOException {
    write("t.csv", table.csv());
    Profile profile =
        assay.profile(
            assay.source("t.csv"), ProfileOptions.DEFAULT.withCells(folder.resolve("cells.csv")));
    assertThat(profile.columns()).map(ColumnProfile::name).isEqualTo(table.names());
    List<String> facts = new ArrayList<>(List.of(profile.duplicateRows() + " " + profile.key()));
    profile.columns().forEach(column -> facts.add(column.json().put("name", "").toString()));
    profile
        .findings()
        .forEach(
            finding ->
                facts.add(
                    finding.kind()
                        + " "
                        + finding.columns().stream().map(table.names()::indexOf).toList()
                        + finding.rows()));
    facts.addAll(lines("SELECT `row`, value, proposed FROM `cells.csv`"));
    return facts;
  }

  /** The profile's JSON, once each way of counting has given the same. */
  private String sameInEachWay(SourceSpec spec) {
    String expected = counted(spec, job -> new EngineCounter(job, (sample, size) -> false));
    assertThat(counted(spec, job -> new EngineCounter(job, (sample, size) -> true)))
        .isEqualTo(expected);
    assertThat(counted(spec, job -> onePass(job, false, 50_000))).isEqualTo(expected);
    assertThat(counted(spec, job -> onePass(job, true, 999))).isEqualTo(expected);
    return expected;
  }

  private static Counter onePass(Job job, boolean many, int chunkBytes) {
    Counter none =
        request -> {
          throw new AssertionError("The engine was left to count.");
        };
    return new OnePassCounter(
        job, none, (sample, size) -> many, feed -> feed.inChunksOf(chunkBytes));
  }

  private String counted(SourceSpec spec, Function<Job, Counter> counter) {
    Job job = Job.start(assay.session());
    return job.read(() -> new Profiler(job, counter.apply(job)).load(spec, ProfileOptions.DEFAULT))
        .profile()
        .json()
        .pretty();
  }

  private static Counter.Request withSampleOf(int rows, Counter.Request request) {
    Sample sample =
        new Sample(request.sample().columns(), request.sample().rows().subList(0, rows), false);
    return new Counter.Request(
        request.source(),
        request.rows(),
        request.columns(),
        request.counted(),
        sample,
        request.expectedRows());
  }
}
