package dev.assay.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.session.Settings;
import dev.assay.sql.Sql;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ConcurrentScriptsTest extends InFolder {
  private static final int ROUNDS = Integer.getInteger("rounds", 8);

  /** Counts up in each way that a table can change, and moves a unit between two tables. */
  private static final String WORK =
      """
      DECLARE moved BOOL;
      INSERT d.ready VALUES (1);
      WHILE (SELECT COUNT(*) FROM d.ready) < 2 DO END WHILE;
      FOR each IN (SELECT n FROM UNNEST(GENERATE_ARRAY(1, %d)) AS n) DO
        UPDATE d.counter SET n = n + 1 WHERE TRUE;
        CREATE OR REPLACE TABLE d.counter AS SELECT n + 1 AS n FROM d.counter;
        INSERT d.log VALUES (each.n);
        SET moved = FALSE;
        WHILE NOT moved DO
          BEGIN
            BEGIN TRANSACTION;
            UPDATE d.a SET n = n - 1 WHERE TRUE;
            UPDATE d.b SET n = n + 1 WHERE TRUE;
            COMMIT;
            SET moved = TRUE;
          EXCEPTION WHEN ERROR THEN
            ROLLBACK;
          END;
        END WHILE;
        ASSERT (SELECT a.n + b.n FROM d.a, d.b) = 0;
      END FOR"""
          .formatted(ROUNDS);

  /** One of the processes. */
  public static void main(String[] arguments) {
    try (Assay own = Assay.open(new Settings().directory(Path.of(arguments[0])))) {
      own.sql(arguments[1]);
    }
  }

  @Test
  void twoProcessesLoseNothingAndSeeNoHalfOfACommit() throws IOException, InterruptedException {
    for (String table : List.of("counter", "a", "b")) {
      assay.sql("CREATE TABLE d." + table + " AS SELECT 0 AS n");
    }
    assay.sql("CREATE TABLE d.log (n INT64); CREATE TABLE d.ready (n INT64)");
    List<Process> processes = new ArrayList<>();
    try {
      for (int i = 0; i < 2; i++) {
        processes.add(
            new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "-Djava.library.path=" + System.getProperty("java.library.path"),
                    "-cp",
                    System.getProperty("java.class.path"),
                    getClass().getName(),
                    folder.toString(),
                    WORK)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(i + ".log").toFile())
                .start());
      }
      for (int i = 0; i < 2; i++) {
        assertThat(processes.get(i).waitFor(5, TimeUnit.MINUTES)).isTrue();
        assertThat(processes.get(i).exitValue())
            .as(Files.readString(folder.resolve(i + ".log")))
            .isZero();
      }
    } finally {
      processes.forEach(Process::destroyForcibly);
    }
    assertThat(
            lines(
                "SELECT counter.n, (SELECT COUNT(*) FROM d.log), a.n, b.n FROM d.counter, d.a, d.b"))
        .containsExactly("%d|%d|%d|%d".formatted(4 * ROUNDS, 2 * ROUNDS, -2 * ROUNDS, 2 * ROUNDS));
  }

  @Test
  void aTransactionReadsOneMomentAndFailsWholeIfAnotherWasFirst() {
    assay.sql("CREATE TABLE d.a AS SELECT 0 AS n; CREATE TABLE d.b AS SELECT 0 AS n");
    // The other session sees nothing of the open transaction, and changes one of its tables.
    Settings interfering =
        new Settings()
            .directory(folder)
            .watcher(
                query -> {
                  if (Sql.text(query).contains("now") && rowsOf("d.b").equals(List.of("0"))) {
                    assertThat(rowsOf("d.a")).containsExactly("0");
                    assay.sql("UPDATE d.b SET n = 50 WHERE TRUE");
                  }
                });
    try (Assay slow = Assay.open(interfering)) {
      assertThatThrownBy(
              () ->
                  slow.sql(
                      """
                      BEGIN; UPDATE d.a SET n = 1 WHERE TRUE; SELECT 'now';
                      ASSERT (SELECT n FROM d.b) = 0; UPDATE d.b SET n = 1 WHERE TRUE; COMMIT"""))
          .hasMessageContaining("Another process changed");
      assertThat(Fixtures.lines(slow.sql("SELECT a.n, b.n FROM d.a, d.b"))).containsExactly("0|50");
    }
  }
}
