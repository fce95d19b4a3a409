package dev.assay.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.error.AssayException;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file that is large enough to be scanned in place gives the answer of a full reading. */
class LargeFilesTest extends InFolder {
  private static final int ROWS = 24_000;

  /** Each character stands for one byte. Only the row in the middle has the trait. */
  private void save(String middle, String lineEnd) throws IOException {
    String padding = "x".repeat(40);
    String text =
        Fixtures.csv(
            "code,word,remark",
            ROWS,
            i -> i == ROWS / 2 + 777 ? middle : "c" + i + ",w\u00c3\u00a9,\"" + padding + "\"");
    Files.writeString(folder.resolve("t.csv"), text.replace("\n", lineEnd), ISO_8859_1);
  }

  private Source open(Scratch scratch) {
    return new Sources(new Locations(scratch, path -> path, System.in), scratch, () -> null)
        .open(SourceSpec.of(folder.resolve("t.csv")));
  }

  private String answer() {
    try {
      return lines("SELECT COUNT(*), MIN(code) FROM `t.csv`").get(0);
    } catch (AssayException e) {
      return e.getMessage();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"=\"007\",w,r", "\"=\"\"007\"\"\",w,r", "  \"007\",w,r"})
  void aRareCodeInQuotesIsTheCode(String row) throws IOException {
    save(row, "\n");
    assertThat(answer()).isEqualTo(ROWS + "|007");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void badBytesInAColumnThatIsNotUsedAreADamagedLine(String lineEnd) throws IOException {
    save("c,w,caf\u00e9", lineEnd);
    assertThat(answer()).contains("12779");
    assertThat(assay.profile("t.csv").reading().damaged())
        .map(SetAside::line)
        .containsExactly(12_779L);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void aSecondTableJustAsWideIsLeftOut(String lineEnd) throws IOException {
    save("\nshop,opened,closed\nnorth,1990,1995", lineEnd);
    assertThat(answer()).isEqualTo("12777|c0");
    assertThat(assay.profile("t.csv").reading().doubts())
        .map(ReadingDoubt::kind)
        .containsExactly(ReadingDoubt.Kind.OTHER_TABLES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "c,w,\"one\n\ntwo,,\nthree\"",
        "c,5\" disk,r",
        "c,w,\"<a href=\"\"x\"\">\"",
        "c,w,\"say \"\"no\"\"\"",
        "c,\"\",\"a=\"",
        "\"c\nTotal\",w,r",
        "c,Total,r",
        "\"1,Total\",w,r",
        "1,\"2\"\",Total\",r",
        "Totally,w,r"
      })
  void whatIsInsideACellNeedsNoFullReading(String row) throws IOException {
    save(row, "\r\n");
    try (Scratch scratch = new Scratch()) {
      Source source = open(scratch);
      assertThat(source.looksTidy()).isTrue();
      assertThat(source.verify()).isTrue();
      assertThat(source.estimatedRows()).isEqualTo(ROWS);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\nc,w,r",
        "Sales by region,,",
        "c,w,\u00c3",
        "Total,w,r",
        "1,,\"North TOTAL:\"",
        "\"1\"\",\",\"Sum of\n\"\"a\"\"\",r"
      })
  void aFlawIsSeenWhereverItStands(String flaw) throws IOException {
    Random random = new Random(flaw.length());
    for (int i = 0; i < 10; i++) {
      // Rows of 64 bytes put these places around the end of the first megabyte.
      int place = i < 5 ? 16_381 + i : 200 + random.nextInt(ROWS - 400);
      String text =
          Fixtures.csv(
              "code,word," + "r".repeat(53),
              ROWS,
              row -> row == place ? flaw : "c,w," + "x".repeat(59));
      Files.writeString(folder.resolve("t.csv"), text, ISO_8859_1);
      try (Scratch scratch = new Scratch()) {
        Source source = open(scratch);
        assertThat(source.looksTidy() && source.verify()).as("row " + place).isFalse();
      }
    }
  }

  /** Until the line is known for what it is, its word makes the column text. */
  @Test
  void aSubtotalDoesNotSpoilAType() {
    write(
        "t.csv",
        Fixtures.csv(
            "n,m,remark", ROWS, i -> i == 12_777 ? "Subtotal,25554," : "1,2," + "x".repeat(50)));
    assertThat(lines("SELECT SUM(n), SUM(m) FROM `t.csv`")).containsExactly("23999|47998");
  }

  /** To place a row, the file is read in full, which must not pass for a check of the scan. */
  @Test
  void failingRowsAreOfTheSameReading() {
    write(
        "t.csv",
        Fixtures.csv(
            "shop,m,remark",
            ROWS,
            i ->
                i == 12_777 ? "Subtotal,25554," : (i == 5 ? "odd" : "s") + ",2," + "x".repeat(50)));
    Path checks =
        write(
            "c.yaml",
            "{assay: 1, source: t.csv, purpose: p, rules: [{name: r, expect: shop = 's'}]}");
    assertThat(assay.check(checks, Optional.empty(), Optional.of(folder.resolve("bad.csv"))).rows())
        .isEqualTo(ROWS - 1);
    assertThat(lines("SELECT line, shop FROM `bad.csv`")).containsExactly("7|odd");
  }

  @Test
  void aColumnNamedTotalNeedsNoFullReading() {
    write("t.csv", Fixtures.csv("Total,remark", ROWS, i -> i + "," + "x".repeat(50)));
    try (Scratch scratch = new Scratch()) {
      Source source = open(scratch);
      assertThat(source.looksTidy() && source.verify()).isTrue();
    }
  }
}
