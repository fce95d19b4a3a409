package dev.assay.connector.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.connector.ListedTable;
import dev.assay.error.Place;
import dev.assay.job.Job;
import dev.assay.profile.LoadedProfile;
import dev.assay.profile.ProfileOptions;
import dev.assay.profile.Profiler;
import dev.assay.profile.count.EngineCounter;
import dev.assay.suggest.Suggester;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every database. The database's own driver says what is stored. */
abstract class DatabaseSuite extends SameTableSuite {
  DatabaseSuite(TestedDatabase database) {
    super(database);
  }

  @ParameterizedTest
  @ValueSource(ints = {300, 13_000})
  void aProfileIsTheSameInOnePassAsByTheEngine(int rows) {
    write("in.csv", Fixtures.csv("n", rows, i -> String.valueOf(i % 4000 == 7 ? 6 : i)));
    String steps =
        """
        [{set: {
          id: n, amount: "CAST(n * 7 - 900 AS NUMERIC) / 4", level: "IF(MOD(n, 200) = 0, -9999, MOD(n, 9) / 8)",
          share: n / 16, paid: "IF(MOD(n, 11) = 0, NULL, MOD(n, 3) = 0)", day: "DATE_FROM_UNIX_DATE(19000 + MOD(n, 400))",
          seen: "DATETIME(TIMESTAMP_MILLIS(1700000000000 + n * 60500))", sent: "TIMESTAMP_SECONDS(1700000000 + n * 60)",
          town: "['Lisbon', 'lisbon ', '', NULL, 'a,\\\"b\\\"'][OFFSET(IF(MOD(n, 50) < 5, MOD(n, 50), 0))]", code: "CAST(n * 3 AS STRING)"}}]""";
    assay.run(recipe("r", "in.csv", "steps: " + steps + ", " + into("destination", location())));
    LoadedProfile held = profiled(Profiler::new);
    assertThat(held.facts().loaded().held()).isPresent();
    assertThat(held.profile().rows()).isEqualTo(rows);
    assertThat(held.profile().json().pretty())
        .isEqualTo(
            profiled(job -> new Profiler(job, new EngineCounter(job))).profile().json().pretty());
  }

  private LoadedProfile profiled(Function<Job, Profiler> profiler) {
    Job job = Job.start(assay.session());
    return job.read(
        () -> profiler.apply(job).load(assay.source(location()), ProfileOptions.DEFAULT));
  }

  @Test
  void emptyTextIsNotNullAndTextStaysAsItIs() {
    direct(
        "CREATE TABLE $t (id int, v text)",
        "INSERT INTO $t VALUES (1, ''), (2, NULL), (3, ' a,\"b\"\r\nc '), (4, '007'), (5, 'Düsseldorf 🙂')");
    assertThat(ask("SELECT v FROM $t ORDER BY id"))
        .containsExactly("", "NULL", " a,\"b\"\r\nc ", "007", "Düsseldorf 🙂");
    assertThat(ask("SELECT COUNT(*) FROM $t")).containsExactly("5");
  }

  @Test
  void aTableIsJoinedToAFileAndListed() {
    direct(
        "CREATE TABLE $t (id int, city text)",
        "INSERT INTO $t VALUES (1, 'York'), (2, 'Hull')",
        "CREATE VIEW $t_seen AS SELECT * FROM $t");
    write("sales.csv", "id,amount\n1,2.50\n1,1.25\n3,9.00\n");
    assertThat(ask("SELECT city, SUM(amount) FROM $t JOIN `sales.csv` USING (id) GROUP BY 1"))
        .containsExactly("York|3.75");
    assertThat(assay.tables(assay.source(database.address())).orElseThrow().relations())
        .filteredOn(table -> table.name().contains(name))
        .map(ListedTable::kind)
        .containsExactly("table", "view");
    assertThatThrownBy(() -> assay.profile(location() + "x"))
        .hasMessageContaining("There is no table", "Did you mean");
    assertThatThrownBy(() -> assay.profile(database.address())).hasMessageContaining("after a #");
  }

  @Test
  void aChangeIsSeenByTheNextJobThoughThereIsACache() {
    assay.init(folder);
    write("big.csv", Fixtures.csv("id,note", 60_000, i -> i + ",a note of some length"));
    direct("CREATE TABLE $t (id int)", "INSERT INTO $t VALUES (1)");
    java.util.concurrent.locks.LockSupport.parkNanos(200_000_000);
    String query = "SELECT COUNT(*) FROM `big.csv` JOIN $t USING (id)";
    assertThat(ask(query)).containsExactly("1");
    direct("INSERT INTO $t VALUES (2)");
    assertThat(ask(query)).containsExactly("2");
  }

  @Test
  void everyTypeThatIsWrittenComesBack() {
    String values =
        "SELECT 9007199254740993 AS a, 0.1 + 0.2 AS b, NUMERIC '-1234.50' AS c, 'it\\'s \\\\.\\n\"é\"' AS d, '' AS e, b'\\x00\\xff' AS f,"
            + " TRUE AS g, DATE '1582-10-10' AS h, TIME '23:59:59.999999' AS i, DATETIME '2026-03-29 01:30:00.25' AS j,"
            + " TIMESTAMP '2026-10-25 00:30:00+02' AS k";
    assay.sql(
        values + " UNION ALL SELECT " + "NULL, ".repeat(10) + "NULL",
        Place.startOf("test"),
        folder.resolve("in.parquet"));
    for (String mode : List.of("replace", "replace", "merge, key: [a]")) {
      assay.run(
          write(
              "r.recipe.yaml",
              "{assay: 1, source: in.parquet, steps: [], destination: {table: '"
                  + location()
                  + "', mode: "
                  + mode
                  + "}}"));
      assertThat(ask("SELECT * FROM $t ORDER BY a"))
          .containsExactly(
              "NULL|".repeat(10) + "NULL",
              "9007199254740993|0.30000000000000004|-1234.5|it's \\.\n\"é\"||AP8=|true|1582-10-10|23:59:59.999999|2026-03-29T01:30:00.250|2026-10-24T22:30:00Z");
    }
    assertThat(types())
        .containsExactly(
            "INT64",
            "FLOAT64",
            "NUMERIC",
            "STRING",
            "STRING",
            "BYTES",
            "BOOL",
            "DATE",
            "TIME",
            "DATETIME",
            "TIMESTAMP");
  }

  @Test
  void aMergeKeepsTheDefinitionAndTellsKeysApartByTheirBytes() {
    direct(
        "CREATE TABLE $t (k varchar(9), v int CHECK (v < 100), made varchar(9) DEFAULT 'auto')",
        "CREATE VIEW $t_seen AS SELECT * FROM $t",
        "INSERT INTO $t VALUES ('a', 1, 'old'), ('A', 2, 'old'), (NULL, 3, 'old')");
    for (int run = 0; run < 2; run++) {
      load("k,v\na,10\n,30\nb,40\n", "mode: merge, key: [k]");
      assertThat(direct("SELECT * FROM $t_seen ORDER BY v"))
          .containsExactly("A|2|old", "a|10|old", "NULL|30|old", "b|40|auto");
    }
    for (String mode : List.of("merge, key: [k]", "replace", "append")) {
      assertThatThrownBy(() -> load("k,v\na,11\nc,500\n", "mode: " + mode))
          .hasMessageContaining("Cannot write");
      assertThat(direct("SELECT SUM(v) FROM $t")).containsExactly("82");
    }
  }

  @Test
  void replacingNeverCascadesIntoAnotherTable() {
    direct(
        "CREATE TABLE $t (id int PRIMARY KEY)",
        "CREATE TABLE $t_line (id int, FOREIGN KEY (id) REFERENCES $t (id) ON DELETE CASCADE)",
        "INSERT INTO $t VALUES (1)",
        "INSERT INTO $t_line VALUES (1)");
    assertThatThrownBy(() -> load("id\n1\n2\n", "mode: replace"))
        .hasMessageContaining(name + "_line", "merge");
    assertThat(direct("SELECT * FROM $t_line")).containsExactly("1");
  }

  @Test
  void rejectsCanGoToTheSameDatabaseAsTheSourceAndTheResult() {
    direct("CREATE TABLE $t (id int)", "INSERT INTO $t VALUES (1), (2), (3), (4), (-5)");
    Path recipe =
        write(
            "r.recipe.yaml",
            "{assay: 1, source: '$', steps: [validate: id > 0], rejects: {table: '$_bad'}, destination: {table: '$_good', mode: merge, key: [id]}}"
                .replace("$", location()));
    assay.run(recipe);
    assay.run(recipe);
    assertThat(direct("SELECT SUM(id) FROM $t_good")).containsExactly("10");
    assertThat(direct("SELECT id FROM $t_bad")).containsExactly("-5");
  }

  @Test
  void runsThatOverlapLoseNoRows() {
    List<CompletableFuture<Void>> runs = new ArrayList<>();
    for (int i = 1; i <= 4; i++) {
      write(i + ".csv", "n\n" + i + "\n");
      Path recipe =
          write(
              i + ".recipe.yaml",
              "{assay: 1, source: "
                  + i
                  + ".csv, steps: [], destination: {table: '"
                  + location()
                  + "', mode: append}}");
      runs.add(
          CompletableFuture.runAsync(
              () -> {
                try (Assay other = Assay.open(database.settings().directory(folder))) {
                  other.run(recipe);
                }
              },
              work -> new Thread(work).start()));
    }
    runs.forEach(CompletableFuture::join);
    assertThat(direct("SELECT n FROM $t ORDER BY n")).containsExactly("1", "2", "3", "4");
  }

  @Test
  void aDraftStartsFromTheTablesOwnConstraints() throws IOException {
    direct(
        "CREATE TABLE $t_shop (id int PRIMARY KEY)",
        "CREATE TABLE $t (shop int, line int, code varchar(5) UNIQUE, note varchar(9), PRIMARY KEY (shop, line), FOREIGN KEY (shop) REFERENCES $t_shop (id))",
        "INSERT INTO $t_shop VALUES (1), (2)",
        "INSERT INTO $t VALUES (1, 1, 'a', 'x'), (1, 2, NULL, NULL), (2, 1, 'c', 'x')");
    Path draft = folder.resolve("t.checks.yaml");
    assay.suggest(
        assay.source(location()),
        new Suggester.Options(Optional.empty(), Optional.of(draft), Optional.empty()));
    assertThat(Files.readString(draft))
        .contains("key: [shop, line]", "unique: true", name + "_shop")
        .doesNotContain(TestedDatabase.PASSWORD);
    assertThat(assay.check(draft).isFit()).isTrue();
    direct(
        "CREATE TABLE $t_part (shop int, line int, FOREIGN KEY (shop, line) REFERENCES $t (shop, line))",
        "INSERT INTO $t_part VALUES (1, 2)");
    Path parts = folder.resolve("parts.checks.yaml");
    assay.suggest(
        assay.source(location() + "_part"),
        new Suggester.Options(Optional.empty(), Optional.of(parts), Optional.empty()));
    assertThat(Files.readString(parts)).contains("with_by: [shop, line]");
    assertThat(assay.check(parts).isFit()).isTrue();
  }

  /** The same rows are in a file, which is filtered by the embedded engine alone. */
  @Test
  void filtersAndLimitsGiveWhatTheyGiveOnAFile() {
    Random random = new Random(7);
    String csv =
        Fixtures.csv(
            "id,n,price,day,word",
            9000,
            i ->
                i
                    + ","
                    + (i % 7 == 0 ? "" : random.nextInt(50) - 9)
                    + ","
                    + random.nextInt(30)
                    + ".25,"
                    + LocalDate.of(2026, 1, 1).plusDays(random.nextInt(90))
                    + ","
                    + List.of("a", "A", "ä", "b").get(random.nextInt(4)));
    load(csv, "mode: replace");
    List<String> conditions =
        List.of(
            "n = 3",
            "n != 3",
            "n < -2.5",
            "4 <= n",
            "n IN (1, 2, NULL)",
            "n NOT IN (1, 2)",
            "n IS NULL",
            "price > 10",
            "price = 7.25",
            "day >= '2026-03-01'",
            "day BETWEEN '2026-01-05' AND '2026-01-09'",
            "word = 'a'",
            "word > 'B'",
            "n = 3 OR word = 'b'",
            "NOT n > 0");
    for (int round = 0; round < 20; round++) {
      String where =
          conditions.get(round % conditions.size())
              + (round < conditions.size()
                  ? ""
                  : " AND " + conditions.get(random.nextInt(conditions.size())));
      String query = "SELECT COUNT(*), SUM(id) FROM $t WHERE " + where;
      assertThat(ask(query)).as(where).isEqualTo(lines(query.replace("$t", "`in.csv`")));
    }
    assertThat(ask("SELECT COUNT(*) FROM (SELECT id FROM $t LIMIT 8500)")).containsExactly("8500");
    assertThat(ask("SELECT id FROM $t ORDER BY id DESC LIMIT 1")).containsExactly("8999");
    assertThat(ask("SELECT COUNT(*) FROM $t AS a JOIN $t AS b ON a.id = b.id + 1 WHERE a.id < 5"))
        .containsExactly("4");
  }
}
