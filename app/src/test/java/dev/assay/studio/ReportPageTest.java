package dev.assay.studio;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.cli.Shell;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportPageTest {
  @TempDir Path folder;

  private String report(String... arguments) throws IOException {
    assertThat(
            Shell.run(
                    folder,
                    Stream.concat(Stream.of(arguments), Stream.of("-o", "report.html"))
                        .toArray(String[]::new))
                .status())
        .isLessThan(2);
    return Files.readString(folder.resolve("report.html"));
  }

  @Test
  void needsNoOtherFileAndMasksPersonalValues() throws IOException {
    Fixtures.write(
        folder.resolve("a.csv"),
        Fixtures.csv("email,<script>", 40, i -> "person" + i % 30 + "@example.com,<b>" + i % 2));
    Fixtures.write(
        folder.resolve("a.checks.yaml"),
        "{assay: 1, source: a.csv, purpose: p, key: [email], columns: {email: {matches: x}}}");
    for (String page :
        List.of(
            report("profile", "a.csv"),
            report("check", "a.checks.yaml"),
            report("compare", "a.csv", "a.csv"))) {
      assertThat(page).doesNotContain("@example.com", "<script", "<b>0", "href=", "src=", "hx-");
    }
    assertThat(report("profile", "a.csv", "--show-personal")).contains("person1@example.com");
  }

  @Test
  void drawsGapsOnATimeline() throws IOException {
    Fixtures.write(folder.resolve("r.csv"), Fixtures.readings());
    assertThat(report("gaps", "r.csv")).contains("2 gaps", "class=\"timeline\"");
  }

  @Test
  void holdsFiveHundredColumns() throws IOException {
    Fixtures.write(
        folder.resolve("wide.csv"),
        Fixtures.csv(
            IntStream.range(0, 500).mapToObj(i -> "c" + i).collect(joining(",")),
            50,
            row ->
                new Random(row).ints(500, 0, 40).mapToObj(String::valueOf).collect(joining(","))));
    assertThat(report("profile", "wide.csv")).contains("<h3>c499</h3>").hasSizeLessThan(2_000_000);
  }

  @Test
  void masksWhatIsNestedGroupedOrInsideARemark() throws IOException {
    Fixtures.write(
        folder.resolve("a.jsonl"),
        Fixtures.csv(
            "",
            40,
            i ->
                "{\"id\": %d, \"who\": {\"surname\": \"Secret%d\"}, \"email\": \"secret%d@example.com\", \"remark\": \"%s\", \"day\": \"01/02/2026\"}"
                    .formatted(i, i, i % 3, i == 7 ? "write to secret@example.com" : "fine")));

    assertThat(report("profile", "a.jsonl"))
        .doesNotContainIgnoringCase("secret")
        .contains("date-order");
    assertThat(report("profile", "a.jsonl", "--columns", "id", "--by", "email"))
        .doesNotContain("secret");
  }
}
