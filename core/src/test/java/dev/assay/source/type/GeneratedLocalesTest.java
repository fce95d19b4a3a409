package dev.assay.source.type;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Engine;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.source.ReadOptions;
import dev.assay.source.Sample;
import dev.assay.source.Source;
import dev.assay.sql.Sql;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Folders written by the JDK's own formatters read as their true values, whatever the sample. */
class GeneratedLocalesTest extends InFolder {
  private static final int ROUNDS = Integer.getInteger("locales.rounds", 25);
  private static final List<Integer> SAMPLE_SIZES = List.of(0, 1, 3, Integer.MAX_VALUE);

  private record Style(String locale, String delimiter, String dates) {}

  /** Writers that share a delimiter share their habits, as the rule assumes. */
  private static final List<Style> STYLES =
      List.of(
          new Style("en-US", ",", "M/d/uuuu"),
          new Style("de-DE", ";", "dd.MM.uuuu"),
          new Style("fr-FR", "\t", "dd/MM/uuuu"),
          new Style("de-CH", "|", "uuuu-MM-dd"));

  private final Random random = new Random(Long.getLong("locales.seed", 1));

  @Test
  void aColumnHasItsTrueValuesOrStaysTextWithANotice() {
    int typed = 0;
    for (int round = 0; round < ROUNDS; round++) {
      List<String> amounts = new ArrayList<>();
      List<String> days = new ArrayList<>();
      for (int file = random.nextInt(3); file >= 0; file--) {
        writeFile("d" + round + "/" + (9 - file) + ".csv", amounts, days);
      }
      for (var column : Map.of("amount", amounts, "day", days).entrySet()) {
        List<String> read = withEachSample("d" + round, column.getKey(), Map.of());
        if (read.get(0).equals("STRING")) {
          assertThat(read.get(1))
              .as("round %d", round)
              .containsAnyOf("Set decimal", "Set date-order");
        } else {
          assertThat(read.subList(2, read.size()))
              .as("round %d", round)
              .isEqualTo(column.getValue());
          typed++;
        }
      }
    }
    assertThat(typed).isGreaterThan(ROUNDS);
  }

  @Test
  void oddCellsGiveOneAnswerWhateverTheSample() {
    List<List<String>> kinds =
        List.of(
            List.of(
                "5", "613", "1.234", "2.500", "1,234", "0.5", "0,5", "+7", "-3", "(4)", "9e42", "?",
                "", "tbc", "1234,5"),
            List.of(
                "03/04/2026",
                "16/12/2026",
                "12/16/2026",
                "2026-01-02",
                "01.02.2026",
                "46023",
                "?",
                "",
                "tbc"));
    for (int round = 0; round < ROUNDS * 2; round++) {
      List<String> all = kinds.get(round % 2);
      List<String> cells = random.ints(3, 0, all.size()).mapToObj(all::get).toList();
      String delimiter = random.nextBoolean() ? "," : ";";
      for (int file = random.nextInt(2); file >= 0; file--) {
        write(
            "odd" + round + "/" + file + ".csv",
            Fixtures.csv(
                "k" + delimiter + "v",
                6,
                i -> "a" + delimiter + '"' + cells.get(i == 5 ? 2 : random.nextInt(4) / 3) + '"'));
      }
      withEachSample("odd" + round, "v", Map.of());
      withEachSample("odd" + round, "v", Map.of("types", round % 2 == 0 ? "v=NUMERIC" : "v=DATE"));
    }
  }

  /** All rows but the last may read both ways. */
  private void writeFile(String name, List<String> amounts, List<String> days) {
    Style style = STYLES.get(random.nextInt(STYLES.size()));
    int scale = List.of(0, 2, 3).get(random.nextInt(3));
    DecimalFormat numbers =
        new DecimalFormat(
            random.nextBoolean() ? "#,##0" : "0",
            DecimalFormatSymbols.getInstance(Locale.forLanguageTag(style.locale())));
    numbers.setMinimumFractionDigits(scale);
    boolean evidence = random.nextBoolean();
    write(
        name,
        Fixtures.csv(
            "amount" + style.delimiter() + "day",
            5,
            i -> {
              boolean shows = evidence && i == 4;
              BigDecimal amount =
                  BigDecimal.valueOf(shows ? -123_456_789 : 1000 + random.nextInt(900_000), scale);
              LocalDate day =
                  LocalDate.of(2026, 1 + random.nextInt(12), shows ? 28 : 1 + random.nextInt(12));
              amounts.add(amount.stripTrailingZeros().toPlainString());
              days.add(day.toString());
              return '"'
                  + numbers.format(amount)
                  + '"'
                  + style.delimiter()
                  + DateTimeFormatter.ofPattern(style.dates()).format(day);
            }));
  }

  /** The type, the notices and the values. No size of sample may change the type or a value. */
  private List<String> withEachSample(String location, String column, Map<String, String> options) {
    Job job = Job.start(assay.session());
    Source source = job.catalog().open(assay.source(location)).source();
    Sample whole = source.sample();
    List<String> expected = read(source, job.engine(), column, options);
    for (int size : SAMPLE_SIZES) {
      Sample part = new Sample(whole.columns(), whole.rows().stream().limit(size).toList(), false);
      List<String> read =
          read(new RespelledSource(source, source.table(), part), job.engine(), column, options);
      assertThat(withoutNotices(read))
          .as("%s with %s from a sample of %d of %s", location, options, size, whole.rows())
          .isEqualTo(withoutNotices(expected));
    }
    return expected;
  }

  /** Whether a column of half dates and half words earns a notice is left to the sample. */
  private static List<String> withoutNotices(List<String> read) {
    return read.size() == 1
        ? read
        : Stream.concat(read.stream().limit(1), read.stream().skip(2)).toList();
  }

  private static List<String> read(
      Source source, Engine engine, String column, Map<String, String> options) {
    TypedSource typed = new TypedSource(source, ReadOptions.of(options), () -> engine);
    try {
      typed.verify(List.of(column));
      List<String> read =
          new ArrayList<>(List.of(typed.type(column).kind().name(), typed.notices().toString()));
      engine
          .query(Sql.query("SELECT {0} AS value FROM {1}", typed.value(column), source.table()))
          .forEach(
              row ->
                  read.add(
                      row.get(0) instanceof BigDecimal number
                          ? number.stripTrailingZeros().toPlainString()
                          : String.valueOf(row.get(0))));
      return read;
    } catch (AssayException refusal) {
      assertThat(refusal).hasMessageFindingMatch("Set (decimal|date-order)");
      return List.of(refusal.problem());
    }
  }
}
