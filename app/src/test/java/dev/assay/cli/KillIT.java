package dev.assay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Fixtures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kills runs at random moments. The property kills sets how many, for each destination. */
@DisabledOnOs(OS.WINDOWS)
class KillIT {
  private static final int ROWS = 40_000;
  private static final int KILLS = Integer.getInteger("kills", 3);

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      out/t.csv     | path: out/t.csv                                    | 40000
      out/t.parquet | path: out/t.parquet                                | 40000
      out/t.jsonl   | path: out/t.jsonl, mode: append                    | 80000
      out/t.csv     | path: out/t.csv, mode: incremental, column: id, late: skip | 60001
      out/t.parquet | path: out/t.parquet, mode: merge, key: [id]        | 60000
      t             | table: t                                           | 40000
      t             | table: t, mode: append                             | 80000
      t             | table: t, mode: merge, key: [id]                   | 60000
      """)
  void theOldOrTheNewTableIsThereWhole(String name, String destination, int newRows)
      throws InterruptedException {
    Fixtures.write(folder.resolve("old.csv"), Fixtures.csv("id,note", ROWS, i -> i + ",old " + i));
    Fixtures.write(
        folder.resolve("new.csv"),
        Fixtures.csv("id,note", ROWS, i -> (i + ROWS / 2) + ",new " + i));
    Fixtures.write(
        folder.resolve("reset.yaml"),
        "{assay: 1, source: old.csv, steps: [], destination: {" + destination.split(",")[0] + "}}");
    Fixtures.write(
        folder.resolve("r.yaml"),
        "{assay: 1, source: new.csv, steps: [], destination: {" + destination + "}}");
    String run = "TMPDIR=. exec assay run -q r.yaml";
    String before = reset(name);
    long start = System.nanoTime();
    assertThat(Installed.sh(folder, run).status()).isZero();
    int millis = (int) ((System.nanoTime() - start) / 1_000_000);
    String after = content(name);
    assertThat(before).startsWith(ROWS + ",");
    assertThat(after).startsWith(newRows + ",").isNotEqualTo(before);

    Random random = new Random(destination.hashCode());
    List<String> found = new ArrayList<>();
    while (found.size() < KILLS) {
      assertThat(reset(name)).isEqualTo(before);
      Process process = Installed.start(folder, run);
      // The first half of a run is start-up and reading, where a kill can harm nothing.
      boolean ended =
          process.waitFor(millis / 2 + random.nextInt(millis / 2 + 1), TimeUnit.MILLISECONDS);
      process.destroyForcibly().waitFor();
      assertThat(content(name)).isIn(before, after);
      if (ended) {
        millis = millis * 19 / 20;
      } else {
        found.add(content(name));
      }
    }
    System.out.println(
        destination
            + ": "
            + Collections.frequency(found, before)
            + " kills left the old table, and "
            + Collections.frequency(found, after)
            + " the new.");
    reset(name);
    assertThat(Installed.sh(folder, run).status()).isZero();
    assertThat(
            Installed.sh(
                    folder,
                    "find . -name '*.tmp' -o -name '*.assay-lock' -o -path './assay-scratch-*/lock'")
                .out())
        .isEmpty();
  }

  private String reset(String name) {
    assertThat(Shell.run(folder, "run", "reset.yaml").status()).isZero();
    return content(name);
  }

  private String content(String name) {
    return Shell.run(
            folder,
            "sql",
            "--format",
            "csv",
            "SELECT COUNT(*), SUM(id), COUNTIF(note LIKE 'new%'), SUM(LENGTH(note)) FROM `"
                + name
                + "`")
        .out()
        .replaceFirst(".*\n", "");
  }
}
