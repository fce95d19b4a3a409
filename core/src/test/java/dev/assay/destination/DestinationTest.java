package dev.assay.destination;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.engine.Parallel;
import dev.assay.error.AssayException;
import dev.assay.session.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class DestinationTest extends Loads {
  @Test
  void lateRowsWithinTheLookbackAreTaken() {
    String destination =
        "path: out.parquet, mode: incremental, column: day, lookback: 2d, late: skip";
    load("day,v\n2026-01-05,a\n", destination);
    load("day,v\n2026-01-01,too old\n2026-01-04,late\n2026-01-05,a\n", destination);
    assertThat(rowsOf("out.parquet")).containsExactlyInAnyOrder("2026-01-05|a", "2026-01-04|late");
  }

  @Test
  void whatWouldLoseDataIsRefusedAndLeavesTheOldTable() {
    load("k,v\n1,a\n", "path: out.csv");
    assertThatThrownBy(() -> load("k,v\n", "path: out.csv")).hasMessageContaining("allow_empty");
    assertThatThrownBy(() -> load("k,v\n2,a\n2,b\n", "path: out.csv, mode: merge, key: [k]"))
        .isInstanceOf(AssayException.class);
    assertThatThrownBy(() -> load("k,other\n2,a\n", "path: out.csv, mode: append"))
        .hasMessageContaining("other");
    assertThatThrownBy(() -> load("k,v\n2,a\n", "path: in.csv")).hasMessageContaining("source");
    assertThat(folder.resolve("out.csv")).hasContent("k,v\n1,a\n");
  }

  @Test
  void textStaysText() throws IOException {
    String csv = "k,v\n1,=1+1\n2,007\n3, padded \n";
    load(csv, "path: out.csv");
    assertThat(rowsOf("out.csv")).containsExactly("1|=1+1", "2|007", "3| padded ");
    load(csv, "path: out.xlsx");
    try (ZipFile book = new ZipFile(folder.resolve("out.xlsx").toFile())) {
      assertThat(
              new String(
                  book.getInputStream(book.getEntry("xl/worksheets/sheet1.xml")).readAllBytes(),
                  UTF_8))
          .doesNotContain("<f>");
    }
    assertThat(rowsOf("out.xlsx")).containsExactly("1|=1+1", "2|007", "3| padded ");
  }

  @Test
  void runsOnOneDestinationTakeTurns() {
    IntStream.range(0, 4)
        .mapToObj(
            i -> {
              write(i + ".csv", "k,v\n" + i + ",a\n");
              Path recipe =
                  write(
                      i + ".yaml",
                      "{assay: 1, source: "
                          + i
                          + ".csv, steps: [], destination: {path: out.parquet, mode: append}}");
              return Parallel.start(
                  () -> {
                    try (Assay own = Assay.open(new Settings().directory(folder))) {
                      return own.run(recipe);
                    }
                  });
            })
        .toList()
        .forEach(Parallel::join);
    assertThat(rowsOf("out.parquet")).hasSize(4);
  }
}
