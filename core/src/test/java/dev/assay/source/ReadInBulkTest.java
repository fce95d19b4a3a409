package dev.assay.source;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.job.Job;
import dev.assay.profile.Profile;
import dev.assay.profile.ProfileOptions;
import dev.assay.profile.Profiler;
import dev.assay.source.type.TypedSource;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Large files that are read in bulk or in parts give what reading each line gives. */
class ReadInBulkTest extends InFolder {
  private static final int ROWS = 70_000;

  static Stream<Arguments> layouts() {
    return Stream.of(
        Arguments.of("Sales by receipt\nAll shops\n\n", "UTF-8", "\n", "plain"),
        Arguments.of("", "windows-1252", "\r\n", "plain"),
        Arguments.of("Umsätze für März\n\n", "windows-1252", "\r\n", "\"two\nlines; €\""),
        Arguments.of("", "UTF-8", "\n", "\"Late\nand \"\"small\"\";\nagain\n\""));
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void delimitedText(String title, String encoding, String end, String note) throws IOException {
    String rows =
        IntStream.range(0, ROWS)
            .mapToObj(
                i ->
                    i
                        + ";Müller und Söhne, Großhandel für Bäcker "
                        + i % 97
                        + ";"
                        + i % 31
                        + ",50;"
                        + note)
            .collect(joining(end, "id;name;amount;note" + end, end + end));
    Files.writeString(
        folder.resolve("t.csv"), title.replace("\n", end) + rows, Charset.forName(encoding));
    Job job = Job.start(assay.session());
    TypedSource source = job.catalog().open(assay.source("t.csv"));
    Profile inBulk =
        job.read(() -> new Profiler(job).load(source, ProfileOptions.DEFAULT)).profile();
    assertThat(inBulk.rows()).isEqualTo(ROWS);
    assertThat(inBulk.columns().get(1).top().get(0).value())
        .isEqualTo("Müller und Söhne, Großhandel für Bäcker 0");

    assertThat(source.source().verify()).as("was not read line by line").isTrue();
    assertThat(
            job.read(() -> new Profiler(job).load(source, ProfileOptions.DEFAULT)).profile().json())
        .isEqualTo(inBulk.json());
  }

  @Test
  void aDamagedLineBelowATitleKeepsItsNumber() {
    Profile profile =
        profileOf(
            "t.csv",
            "Sales by receipt\n\n"
                + Fixtures.csv(
                    "id,name,amount",
                    ROWS,
                    i -> i + "," + "name ".repeat(14) + (i == 40_000 ? ",1,2" : ",7")));
    assertThat(profile.reading().setAside()).map(SetAside::line).containsExactly(1L, 40_004L);
    assertThat(profile.rows()).isEqualTo(ROWS - 1);
  }

  /** A blank line at the end has the file read line by line. */
  @ParameterizedTest
  @ValueSource(strings = {"", ",\"late\":\"x\"", ",\"late\":{\"a\":[1.25]}", ",\"tags\":7"})
  void jsonLines(String late) {
    String lines =
        IntStream.range(0, 24_000)
            .mapToObj(
                i ->
                    "{\"id\":"
                        + i
                        + ",\"name\":\""
                        + (i % 5 == 0 ? "" : "Zoë \\\"" + i % 13 + "\\\", \\n")
                        + "\""
                        + (i % 3 == 0 && i != 21_000 ? ",\"tags\":[\"a\"]" : "")
                        + (i % 7 == 0 ? ",\"price\":null" : ",\"price\":" + i % 50 + ".10")
                        + (i == 21_000 ? late : "")
                        + "}\n")
            .collect(joining());
    Profile inParts = profileOf("t.jsonl", lines);
    List<String> rows = rowsOf("t.jsonl");
    Profile byLine = profileOf("t.jsonl", lines + "\n");
    assertThat(byLine.reading().blankLines()).hasValue(1);
    assertThat(inParts.rows()).isEqualTo(24_000);
    assertThat(inParts.columns()).isEqualTo(byLine.columns());
    assertThat(inParts.fields()).isEqualTo(byLine.fields());
    assertThat(rows).isEqualTo(rowsOf("t.jsonl"));
  }

  @Test
  void aDamagedJsonLineKeepsItsNumber() {
    String line = "{\"id\":1,\"name\":\"" + "name ".repeat(14) + "\"}\n";
    Profile profile =
        profileOf("t.jsonl", line.repeat(12_000) + "{\"id\":\n2}\n" + line.repeat(2000));
    assertThat(profile.reading().setAside()).map(SetAside::line).containsExactly(12_001L, 12_002L);
  }
}
