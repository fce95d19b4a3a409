package dev.assay.suggest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Assay;
import dev.assay.error.AssayException;
import dev.assay.report.Json;
import dev.assay.session.Settings;
import dev.assay.testing.Fixtures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FillTest {
  @TempDir Path folder;

  /** The filled column, from the first rows' answers; or else the message. */
  private List<String> filled(Assay assay, List<String[]> rows, int examples) {
    int inputs = rows.get(0)[0].split("¦", -1).length;
    Fixtures.write(
        folder.resolve("task.csv"),
        Fixtures.csv(
            IntStream.range(0, inputs).mapToObj(i -> "in" + i + ",").collect(joining()) + "answer",
            rows.size(),
            i ->
                Stream.concat(
                        Stream.of(rows.get(i)[0].split("¦", -1)),
                        Stream.of(i < examples ? rows.get(i)[1] : ""))
                    .map(cell -> cell.isEmpty() ? "" : '"' + cell.replace("\"", "\"\"") + '"')
                    .collect(joining(","))));
    try {
      Filled learned =
          assay.fill(
              assay.source("task.csv"), "answer", Optional.of(folder.resolve("filled.jsonl")));
      List<String> answers =
          Files.readAllLines(folder.resolve("filled.jsonl")).stream()
              .map(line -> String.valueOf(Json.parse(line).get("answer").textOrNull()))
              .toList();
      return answers.equals(rows.stream().map(row -> row[1]).toList())
          ? answers
          : List.of(learned.expression(), answers.subList(examples, answers.size()).toString());
    } catch (AssayException | IOException e) {
      return List.of(e.getMessage().substring(0, 30));
    }
  }

  @Test
  void learnsNineTasksInTenFromThreeExamples() throws IOException {
    List<String> tasks;
    try (InputStream in = FillTest.class.getResourceAsStream("tasks.txt")) {
      tasks =
          new String(in.readAllBytes(), UTF_8)
              .lines()
              .filter(line -> line.contains(" ;; "))
              .filter(line -> !line.startsWith("# "))
              .toList();
    }
    List<String> missed = new ArrayList<>();
    long slowest = 0;
    try (Assay assay = Assay.open(new Settings().directory(folder))) {
      for (String task : tasks) {
        List<String[]> rows = Stream.of(task.split(" ;; ")).map(row -> row.split(" => ")).toList();
        long start = System.nanoTime();
        List<String> answers = filled(assay, rows, 3);
        slowest = Math.max(slowest, System.nanoTime() - start);
        if (!answers.equals(rows.stream().map(row -> row[1]).toList())) {
          missed.add(task.split(" ;; ")[0] + " gave " + answers);
        }
      }
    }
    System.out.println(
        "Filled "
            + (tasks.size() - missed.size())
            + " of "
            + tasks.size()
            + " tasks; the slowest took "
            + slowest / 1_000_000
            + " ms. Missed:\n"
            + String.join("\n", missed));
    assertThat(tasks).hasSizeGreaterThanOrEqualTo(150);
    assertThat(missed).hasSizeLessThanOrEqualTo(tasks.size() / 10);
  }

  @Test
  void neverMemorisesTheExamples() {
    Fixtures.write(
        folder.resolve("capitals.csv"),
        "country,capital\nPeru,Lima\nKenya,Nairobi\nJapan,Tokyo\nChile,\n");
    try (Assay assay = Assay.open(new Settings().directory(folder))) {
      assertThatThrownBy(
              () -> assay.fill(assay.source("capitals.csv"), "capital", Optional.empty()))
          .hasMessageStartingWith("No expression");
    }
  }

  @Test
  void pointsToTheRowOnWhichCandidatesDisagree() {
    Fixtures.write(
        folder.resolve("names.csv"), "name,part\nAda Byron,Byron\nJo Day,\nAna Maria Silva,\n");
    try (Assay assay = Assay.open(new Settings().directory(folder))) {
      assertThat(assay.fill(assay.source("names.csv"), "part", Optional.empty()).nextRow())
          .hasValue(3);
    }
  }
}
