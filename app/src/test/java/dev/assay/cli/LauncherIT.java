package dev.assay.cli;

import static dev.assay.cli.Installed.sh;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.testing.Fixtures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
  @TempDir Path folder;

  @BeforeEach
  void writeOrders() {
    Fixtures.write(folder.resolve("orders.csv"), Fixtures.orders());
  }

  @Test
  void theArchiveRunsFromAnywhereThroughALink() {
    Shell shell =
        sh(
            folder,
            "mkdir 'a place' && tar -xzf '"
                + Installed.CHECKOUT
                + "'/app/target/assay-*.tar.gz -C 'a place' && ln -s 'a place'/*/bin/assay link && ./link profile orders.csv && ls -R 'a place'");
    assertThat(shell.out())
        .startsWith("orders.csv: 67 rows")
        .contains("assay.cmd", "assay-spark", "README.md")
        .doesNotContain("spark-core");
    assertThat(shell.status()).isZero();
  }

  @Test
  void theLocaleAndZoneChangeNothing() {
    String job = " assay profile orders.csv --format json";
    assertThat(
            sh(
                    folder,
                    "TZ=Pacific/Kiritimati LC_ALL=C ASSAY_JAVA_OPTS='-Duser.language=tr -Duser.country=TR'"
                        + job)
                .out())
        .contains("\"rows\": 67")
        .isEqualTo(sh(folder, "TZ=UTC" + job).out())
        .isEqualTo(
            sh(folder, "ASSAY_JAVA_OPTS='-Duser.language=ar -Duser.country=EG'" + job).out());
  }

  @Test
  void aClosedPipeEndsQuietly() {
    assertThat(
            sh(
                    folder,
                    "assay sql --format csv 'SELECT n FROM UNNEST(GENERATE_ARRAY(1, 900000)) n ORDER BY n' | head -n 2")
                .out())
        .isEqualTo("n\n1\n");
  }

  @Test
  void aFullDiskIsAnError() {
    assumeTrue(Files.exists(Path.of("/dev/full")), "A full disk: run on Linux.");
    Shell shell = sh(folder, "assay profile orders.csv >/dev/full");
    assertThat(shell.status()).isEqualTo(2);
    assertThat(shell.out()).hasLineCount(1).contains("disk has room");
  }

  @Test
  void aLocalProfileLoadsNoRemoteClientOrServer() {
    assertThat(sh(folder, "ASSAY_JAVA_OPTS=-Xlog:class+load assay profile orders.csv").out())
        .contains("dev.assay.profile.Profiler")
        .doesNotContain(
            " com.google.cloud",
            " org.apache.spark",
            " io.javalin",
            " org.eclipse.jetty",
            " dev.langchain4j");
  }

  @Test
  void processesShareAWorkspaceAndTakeTurnsAtADestination() {
    Fixtures.write(
        folder.resolve("add.recipe.yaml"),
        "{assay: 1, source: orders.csv, steps: [], destination: {table: everything, mode: append, allow_repeat: true}}");
    List<Process> running =
        IntStream.range(0, 6)
            .mapToObj(
                i ->
                    Installed.start(
                        folder,
                        "assay sql 'CREATE TABLE t"
                            + i
                            + " AS SELECT 1 AS n' && assay run add.recipe.yaml"))
            .toList();
    assertThat(running)
        .map(Installed::finish)
        .allSatisfy(shell -> assertThat(shell.status()).as(shell.out()).isZero());
    assertThat(Shell.json(folder, "tables").size()).isEqualTo(7);
    assertThat(
            Shell.json(folder, "sql", "SELECT COUNT(*) AS n FROM everything")
                .get(0)
                .get("n")
                .asText())
        .isEqualTo(String.valueOf(6 * 67));
  }
}
