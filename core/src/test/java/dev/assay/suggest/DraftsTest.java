package dev.assay.suggest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.check.Verdict;
import dev.assay.profile.ColumnProfile;
import dev.assay.profile.Profile;
import dev.assay.sql.type.Type.Kind;
import dev.assay.testing.Fixtures;
import dev.assay.testing.InFolder;
import dev.assay.testing.Shared;
import dev.assay.yaml.YamlFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Drafts keep every row and every meaning, and their checks agree with their recipe. */
class DraftsTest extends InFolder {
  private static final Path RECIPE = Path.of("d.recipe.yaml");
  private static final Path CHECKS = Path.of("d.checks.yaml");

  /** A column whose n-th meaning is written as {@code cell} gives it; no two meanings are equal. */
  private record Made(String name, int meanings, IntFunction<String> cell) {
    static Made of(String name, String... cells) {
      return new Made(name, cells.length, i -> cells[i]);
    }
  }

  private static final List<Made> SOUND =
      List.of(
          Made.of("plan", "Solo", "Plus", "Team"),
          Made.of("country", "NA", "DE", "SI", "NO"),
          Made.of("member", "yes", "no"),
          new Made("amount", 90, i -> (10 + i) + ".50"),
          new Made("fee", 60, i -> "$" + (1 + i % 9) + "," + (100 + i) + ".00"),
          new Made("joined", 28, i -> "March " + (i + 1) + ", 2026"),
          new Made("zip", 40, i -> "0" + (1000 + i * 7)),
          new Made("change", 41, i -> String.valueOf(i - 20)));

  private static final List<Made> TREACHEROUS =
      List.of(
          Made.of("city", "Düsseldorf", "Dusseldorf", "York", "Malmö", "Malmo"),
          Made.of("makers", "France, Algeria", ", France, Algeria", "Poland,", "Poland"),
          Made.of("word", "Polish", "polish", "ByteDance", "Bytedance", "US", "us"),
          Made.of("power", "5 mW", "5 MW", "7 mW", "7 MW"),
          Made.of("runtime", "2 min", "2 Seasons", "3 min", "3 Seasons"),
          Made.of("reach", "13K", "13", "1.2M", "1.2"),
          Made.of("share", "5%", "5", "7%", "7"),
          Made.of("cost", "$5.00", "€5.00", "$7.00", "€7.00"),
          Made.of("state", "SI", "NO"),
          Made.of("source", "web ", "shop"),
          new Made("profit", 40, i -> i + ",5"),
          new Made("postal_code", 40, i -> (27000 + i) + ".0"),
          Made.of("reply", "yes", "y", "no", "1"),
          Made.of("weight", "1.200 kg", "1,200 kg", "2.500 kg"),
          Made.of("due", "01/02/2026", "2026-01-02", "2026-02-01 ?", "13/02/2026", "02/14/2026"),
          new Made("stock", 50, i -> i < 45 ? String.valueOf(85100 + i) : (85100 + i - 45) + "A"),
          new Made("size", 30, i -> i == 29 ? "N/A" : i == 28 ? "ten" : String.valueOf(i)),
          new Made("part", 30, i -> i == 29 ? "N/A" : i == 28 ? "007" : String.valueOf(i)),
          new Made("town", 20, i -> " Town " + (char) ('A' + i)));

  private static String table(List<Made> columns, int rows, Random random) {
    return Fixtures.csv(
        columns.stream().map(Made::name).collect(joining(",")),
        rows,
        i ->
            columns.stream()
                .map(column -> '"' + column.cell().apply(random.nextInt(column.meanings())) + '"')
                .collect(joining(",")));
  }

  private static List<Made> some(List<Made> all, int count, Random random) {
    List<Made> shuffled = new ArrayList<>(all);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, count);
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("drafts", 4));
  }

  /** The draft with each commented step put in. */
  static Path withEveryAnswerYes(Path draft) {
    return Fixtures.write(draft, text(draft).replaceAll("(?m)^  # (- |  )", "  $1"));
  }

  private static String text(Path file) {
    try {
      return Files.readString(file, UTF_8);
    } catch (IOException e) {
      throw new java.io.UncheckedIOException(e);
    }
  }

  private void draft(String source) {
    assay.suggest(
        assay.source(source),
        new Suggester.Options(
            Optional.of(folder.resolve(RECIPE)),
            Optional.of(folder.resolve(CHECKS)),
            Optional.empty()));
  }

  private Verdict check(String source) {
    return assay.check(folder.resolve(CHECKS), Optional.of(assay.source(source)), Optional.empty());
  }

  /** Counts a column's values, with spaces, null text and a decimal comma set aside. */
  private static String meanings(String column) {
    String text = "TRIM(CAST(`" + column + "` AS STRING))";
    return "COUNT(DISTINCT IF("
        + text
        + " IN ('', 'N/A', 'NULL', '?', '****', '*****'), NULL, REGEXP_REPLACE("
        + text
        + ", r',(\\d\\d)$', r'.\\1')))";
  }

  /** Runs the draft, and compares the rows and each column's number of values with the source's. */
  private void assertHarmless(String source, long copies) {
    Profile before = assay.profile(source);
    draft(source);
    String drafts = text(folder.resolve(RECIPE)) + text(folder.resolve(CHECKS));
    assertThat(assay.run(folder.resolve(RECIPE)).rowsOut())
        .as(drafts)
        .isEqualTo(before.rows() - copies);
    List<ColumnProfile> texts =
        before.columns().stream().filter(column -> column.type().is(Kind.STRING)).toList();
    String counts = texts.stream().map(column -> ", " + meanings(column.name())).collect(joining());
    assertThat(lines("SELECT MIN(0)" + counts + " FROM `out/d.parquet`"))
        .as(drafts)
        .isEqualTo(lines("SELECT MIN(0)" + counts + " FROM `" + source + "`"));
    Verdict verdict = check("out/d.parquet");
    assertThat(verdict.isFit()).as(drafts + verdict.json()).isTrue();
    assertThat(assay.check(folder.resolve(CHECKS)).isBroken()).as(drafts).isFalse();
    assertThat(text(folder.resolve(RECIPE)).lines().count()).isLessThan(130);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aDraftKeepsEveryRowAndMeaning(int seed) {
    Random random = new Random(seed);
    List<Made> columns = new ArrayList<>(some(SOUND, 2, random));
    columns.addAll(seed == 0 ? TREACHEROUS : some(TREACHEROUS, 1 + random.nextInt(6), random));
    String rows = table(columns, 300, random);
    write("t.csv", rows + rows.lines().skip(1).limit(20).collect(joining("\n")));
    assertHarmless("t.csv", 0);
    assay.run(withEveryAnswerYes(folder.resolve(RECIPE)));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void draftedChecksPassOnMoreSoundData(int seed) {
    Random random = new Random(seed);
    List<Made> columns = seed == 0 ? SOUND : some(SOUND, 5, random);
    write("today.csv", table(columns, 200, random));
    write("tomorrow.csv", table(columns, 200, random));
    assertHarmless("today.csv", 0);
    assertThat(check("today.csv").reasons()).isEmpty();
    assertThat(check("tomorrow.csv").reasons()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "tables/titanic.csv.gz,0",
    "tables/layoffs.csv.gz,0",
    "tables/sellers.csv.gz,0",
    "real/payments.csv,20",
    "real/giss_temperature.csv,0"
  })
  void aDraftOfARealTableDoesNoHarm(String name, long copies) {
    assertHarmless(Shared.file("data/" + name).toString(), copies);
  }

  @Test
  void aSlipLeavesTheTotalThatNobodyDoubts() {
    write(
        "t.csv",
        Fixtures.csv(
            "id,amount",
            200,
            i -> (1000 + i) + "," + (i == 77 ? "3500.00" : i % 2 == 0 ? "35.00" : "12.00")));
    draft("t.csv");
    List<Verdict.Step> bridge = check("t.csv").bridge();
    assertThat(
            bridge.stream()
                .map(Verdict.Step::amount)
                .map(BigDecimal::abs)
                .map(BigDecimal::intValueExact))
        .containsExactly(3500);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "fare,tip,total|total",
        "Quantity,UnitPrice,x|Quantity * UnitPrice",
        "carat,price,depth|",
        "median_income,tax_rate,x|",
        "amount,currency,x|"
      })
  void theMeasureMeansSomethingOrIsLeftOut(String header, @Nullable String sum) {
    write("t.csv", Fixtures.csv(header, 40, i -> (i + 1) + "," + (i % 7 + 1) + "," + (i % 5 + 1)));
    draft("t.csv");
    assertThat(
            YamlFile.parse(text(folder.resolve(CHECKS)), CHECKS)
                .find("measure")
                .map(measure -> measure.get("sum").text()))
        .isEqualTo(Optional.ofNullable(sum));
  }

  private List<String> joins(String source, String other) {
    return assay
        .suggest(
            assay.source(source),
            new Suggester.Options(
                Optional.empty(), Optional.empty(), Optional.of(assay.source(other))))
        .joins()
        .stream()
        .map(JoinKey::on)
        .toList();
  }

  @Test
  void aKeyComesFirstHoweverFewRowsMatchAndDaysJoinOnlyACalendar() {
    IntFunction<LocalDate> day = i -> LocalDate.of(2026, 1, 1).plusDays(i % 60);
    write(
        "orders.csv",
        Fixtures.csv(
            "id,customer_id,country,ordered",
            400,
            i ->
                i
                    + ","
                    + (i < 8 ? i : 5000 + i / 2)
                    + ","
                    + (i % 2 == 0 ? "DE" : "FR")
                    + ","
                    + day.apply(i)));
    write(
        "customers.csv",
        Fixtures.csv(
            "id,country,signed_up",
            50,
            i -> i + "," + (i % 2 == 0 ? "DE" : "FR") + "," + day.apply(i)));
    write("weather.csv", Fixtures.csv("date,rain", 60, i -> day.apply(i) + "," + i % 3));
    assertThat(joins("orders.csv", "customers.csv"))
        .startsWith("customer_id = other.id")
        .noneMatch(on -> on.contains("signed_up"));
    assertThat(joins("orders.csv", "weather.csv")).containsExactly("ordered = other.date");
  }
}
