package dev.assay.suggest;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.recipe.Recipe;
import dev.assay.session.Session;
import dev.assay.session.Settings;
import dev.assay.suggest.step.Suggestion;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A program is offered only where the examples bear it out, and does what it was shown. */
class FillHonestyTest extends InFolder {
  private static final List<String> WORDS =
      List.of(
          "Peru Kenya Sudan Mali Togo Fiji Oman Chad Malta Samoa Tonga Japan Spain Wales Nepal Italy"
              .split(" "));

  /** How a row's input is made, and the answer that a person would give for it. */
  private record Task(Function<Random, String> input, UnaryOperator<String> answer) {}

  private static String day(Random random) {
    return LocalDate.of(2019, 1, 1).plusDays(random.nextInt(3000)).toString();
  }

  private static Task ofDays(UnaryOperator<LocalDate> change) {
    return new Task(FillHonestyTest::day, day -> change.apply(LocalDate.parse(day)).toString());
  }

  private static final List<Task> TASKS =
      List.of(
          ofDays(day -> day.withDayOfMonth(1)),
          ofDays(day -> day.withDayOfMonth(day.lengthOfMonth())),
          ofDays(day -> day.withDayOfMonth(1).plusMonths(1)),
          new Task(random -> "INV-" + (1000 + random.nextInt(12000)), id -> id.substring(4)),
          new Task(
              random -> (1 + random.nextInt(90)) + "." + random.nextInt(10) + "0",
              price -> new BigDecimal(price).movePointRight(2).toPlainString()),
          new Task(
              random -> String.valueOf(18 + random.nextInt(70)),
              age -> {
                int low = (Integer.parseInt(age) - 18) / 10 * 10 + 18;
                return low + "-" + (low + 9);
              }));

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("fills", 12));
  }

  private Filled fill(String csv) {
    write("t.csv", csv);
    return assay.fill(assay.source("t.csv"), "b", Optional.of(folder.resolve("out.csv")));
  }

  /** The column as a recipe with the printed expression gives it. */
  private List<String> byRecipe(Filled filled) {
    assay.run(
        write(
            "r.yaml",
            "{assay: 1, source: t.csv, steps: ["
                + filled.json().get("step")
                + "], destination: {path: run.parquet}}"));
    return lines("SELECT b FROM `run.parquet`");
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void theEngineGivesEveryRowItsAnswerOrTheRowIsNamed(int seed) {
    Random random = new Random(seed);
    Task task = TASKS.get(seed % TASKS.size());
    List<String> inputs = Stream.generate(() -> task.input().apply(random)).limit(700).toList();
    int odd = 550 + random.nextInt(100);
    List<String> answers =
        IntStream.range(0, 700)
            .mapToObj(i -> i == odd ? "NULL" : task.answer().apply(inputs.get(i)))
            .toList();
    Filled filled =
        fill(
            Fixtures.csv(
                "a,b",
                700,
                i -> (i == odd ? "tbc" : inputs.get(i)) + "," + (i < 3 ? answers.get(i) : "")));
    List<String> given = new ArrayList<>(byRecipe(filled));
    assertThat(filled.unfilledRows())
        .isEqualTo(given.get(odd).equals("NULL") ? List.of(odd + 1L) : List.of());
    given.set(odd, "NULL");
    assertThat(given.equals(answers)).as(filled.expression()).isTrue();
  }

  @Test
  void answersThatHaveNothingToDoWithTheRowAreRefused() {
    List<String> offered = new ArrayList<>();
    int tasks = Integer.getInteger("coincidences", 24);
    for (int seed = 0; seed < tasks; seed++) {
      Random random = new Random(seed);
      int examples = 2 + seed % 2;
      boolean numbers = seed % 4 < 2;
      List<String> words = new ArrayList<>(WORDS);
      Collections.shuffle(words, random);
      String csv =
          Fixtures.csv(
              "day,ref,b",
              12,
              i ->
                  day(random)
                      + ",Ref "
                      + Long.toString(random.nextLong() >>> 24, 36)
                      + ","
                      + (i >= examples
                          ? ""
                          : numbers ? String.valueOf(100 + random.nextInt(900)) : words.get(i)));
      try {
        offered.add(examples + " " + fill(csv).expression());
      } catch (AssayException refusal) {
        assertThat(refusal).hasMessageContaining("fill another such as row " + (examples + 1));
      }
    }
    assertThat(offered).isEmpty();
  }

  @Test
  void typedPairsAreLookedUpAndTheOtherRowsNamed() {
    Filled filled = fill("id,code,b\n1,DE,Germany\n2,CH,Switzerland\n3,DE,\n4,FR,\n5,CH,\n");
    assertThat(byRecipe(filled))
        .containsExactly("Germany", "Switzerland", "Germany", "NULL", "Switzerland");
    assertThat(filled.unfilledRows()).containsExactly(4L);
  }

  @Test
  void aLookupWhoseKeyCouldBeEitherColumnAsksForAnotherExample() {
    assertThatThrownBy(() -> fill("code,size,b\nDE,S,Germany\nCH,L,Switzerland\nDE,L,\nCH,S,\n"))
        .hasMessageContaining("row 3");
  }

  @Test
  void aShiftNeedNotStartAtAMultipleOfItsLength() {
    assertThat(
            byRecipe(
                fill(
                    "a,b\n07:12,06:00-14:00\n15:40,14:00-22:00\n23:05,22:00-06:00\n13:59,\n02:30,\n")))
        .endsWith("06:00-14:00", "22:00-06:00");
  }

  @Test
  void anEditOfATypedCellGivesWhatWasTyped() {
    write("t.csv", "id,price\n1,12.50\n2,7.25\n3,3.00\n");
    Path file = write("r.yaml", "{assay: 1, source: t.csv, steps: []}");
    try (Session session = new Session(new Settings().directory(folder))) {
      Job job = Job.start(session);
      List<Suggestion> implied =
          new SampleSuggester(job)
              .implied(Recipe.read(job, file, Optional.empty()), "price", Map.of(0, "1250"));
      assertThat(implied.get(0).examples())
          .extracting(change -> new BigDecimal(requireNonNull(change.after())).intValueExact())
          .containsExactly(1250, 725, 300);
    }
  }
}
