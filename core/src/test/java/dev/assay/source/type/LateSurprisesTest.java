package dev.assay.source.type;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A compressed file is sampled from its start, so its later rows meet only the guards. */
class LateSurprisesTest extends InFolder {
  private static final int ROWS = 300_000;

  @ParameterizedTest
  @CsvSource({"16/12/49, DATE", "16/12/50, STRING", "16/12/68, STRING", "16/12/69, DATE"})
  void aYearOfEitherCenturyKeepsItsColumnText(String late, String type) {
    for (int rows : List.of(20, 90_000)) {
      write(
          "t.csv",
          Fixtures.csv(
              "id,born", rows, i -> i + "," + (i == rows - 9 ? late : "25/03/" + (70 + i % 30))));
      assertThat(lines("SELECT DISTINCT TYPEOF(born) FROM `t.csv` WHERE born IS NOT NULL"))
          .containsExactly(type);
      assertThat(assay.profile("t.csv").columns().get(1).type()).hasToString(type);
    }
  }

  /** The first surprise fills more rows than are learnt from at once, and hides the second. */
  @ParameterizedTest
  @CsvSource({"1.5, 1, 301000", "1.5, 0.125, 300999.125", "?, 0.125, 297999.125", "1.5, x, 300999"})
  void everyRowCountsHoweverOftenTheTypeChanges(String first, String last, String sum)
      throws IOException {
    String csv =
        Fixtures.csv(
            "id,n", ROWS, i -> i + "," + (i == ROWS - 9 ? last : i / 2000 == 140 ? first : "1"));
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("t.csv.gz")))) {
      out.write(csv.getBytes(UTF_8));
    }
    assertThat(lines("SELECT SUM(SAFE_CAST(n AS NUMERIC)) = NUMERIC '" + sum + "' FROM `t.csv.gz`"))
        .containsExactly("true");
  }
}
