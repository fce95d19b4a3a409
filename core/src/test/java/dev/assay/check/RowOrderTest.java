package dev.assay.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A file that is large enough for several threads to read it keeps the order of its rows. */
class RowOrderTest extends InFolder {
  private static final int ROWS = 200_000;

  @BeforeEach
  void writeTable() {
    String note = "x".repeat(200);
    write("t.csv", Fixtures.csv("id,pair,note", ROWS, i -> i + "," + i % (ROWS / 2) + "," + note));
  }

  @Test
  void theFirstRowOfAKeyPassesAndFailingRowsHaveTheirLines() {
    write("t.checks.yaml", "{assay: 1, source: t.csv, key: [pair]}");
    Path failing = folder.resolve("failing.csv");
    assay.check(folder.resolve("t.checks.yaml"), Optional.empty(), Optional.of(failing));
    assertThat(lines("SELECT COUNT(*), MIN(id), COUNTIF(line != id + 2) FROM `failing.csv`"))
        .containsExactly(ROWS / 2 + "|" + ROWS / 2 + "|0");
  }

  @Test
  void aLongListInAStepKeepsTheOrder() throws IOException {
    write(
        "t.recipe.yaml",
        "{assay: 1, source: t.csv, steps: [{filter: 'pair NOT IN (-1, -2, -3, -4, -5, -6, -7)'}, {keep: [id]}], destination: {path: ids.csv}}");
    assay.run(folder.resolve("t.recipe.yaml"));
    List<String> ids = Files.readAllLines(folder.resolve("ids.csv"));
    assertThat(ids.size()).isEqualTo(ROWS + 1);
    assertThat(IntStream.range(0, ROWS).filter(i -> !ids.get(i + 1).equals("" + i)).count())
        .isZero();
  }
}
