package dev.assay.spelling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.engine.Row;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.spelling.NumberText.Trait;
import dev.assay.spelling.TemporalSpelling.Layout;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Expr;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.testing.Engines;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each grammar reads generated cells, sound and slightly damaged, alike in Java and in SQL. */
class JavaAndSqlAgreeTest {
  private static final int ROUNDS = Integer.getInteger("spelling.rounds", 30);
  private static final Expr CELL = Sql.column("cell");

  private final Random random = new Random(Long.getLong("spelling.seed", 1));
  private DuckDbEngine engine;
  private Table cells;
  private int read;

  @BeforeEach
  void open(@TempDir Path scratch) {
    engine = new DuckDbEngine(Engines.settings(scratch, Map.of()));
  }

  @AfterEach
  void close() {
    engine.close();
    assertThat(read).as("cells that had a value").isGreaterThan(100);
  }

  @Test
  void numbers() {
    load(this::number);
    for (int round = 0; round < ROUNDS; round++) {
      Set<Trait> traits = EnumSet.allOf(Trait.class);
      traits.removeIf(trait -> random.nextInt(3) == 0);
      char mark = random.nextBoolean() ? '.' : ',';
      agree(
          switch (round % 3) {
            case 0 -> NumberSpelling.whole(mark, traits);
            case 1 ->
                NumberSpelling.decimal(mark, traits, 1 + random.nextInt(28), random.nextInt(10));
            default -> NumberSpelling.floating(mark, traits);
          });
    }
  }

  @Test
  void datesAndTimes() {
    List<Layout> seen =
        load(this::date).stream()
            .map(TemporalText::parse)
            .filter(text -> text != null && !text.namesZone())
            .map(TemporalText::layout)
            .toList();
    for (int round = 0; round < ROUNDS * 3; round++) {
      Layout layout = seen.get(random.nextInt(seen.size()));
      DateOrder order = DateOrder.values()[random.nextInt(layout.date().endsWith("%3") ? 3 : 2)];
      agree(new TemporalSpelling(layout.naturalType(), List.of(layout), order, ZoneOffset.UTC));
    }
  }

  @Test
  void formatsOfDates() {
    load(this::date).stream()
        .flatMap(cell -> WrittenDate.readings(cell).stream())
        .map(WrittenDate::format)
        .distinct()
        .limit(ROUNDS * 2L)
        .forEach(
            format ->
                agree(
                    format,
                    cell -> WrittenDate.isIn(format, cell),
                    WrittenDate.isIn(format, CELL)));
  }

  @Test
  void quantities() {
    load(
        () ->
            pick("", "", "$", "-€ ", "(£", "EUR ")
                + number()
                + pick("", "", " kg", "%", ")", "\u00a0€", " oz."));
    agree("matches", cell -> Quantity.read(cell).isPresent(), Quantity.matches(CELL));
    agree(
        "unit",
        cell -> Quantity.read(cell).map(Quantity::unit).orElse(null),
        Sql.expr("IF({0}, {1}, NULL)", Quantity.matches(CELL), Quantity.unit(CELL)));
    for (char mark : new char[] {'.', ','}) {
      agree(
          "number with " + mark,
          cell ->
              Quantity.read(cell, mark)
                  .map(Quantity::number)
                  .filter(
                      number ->
                          number.stripTrailingZeros().scale() <= 9
                              && number.abs().doubleValue() < 1e29)
                  .orElse(null),
          Quantity.number(CELL, Type.NUMERIC, mark));
    }
  }

  @Test
  void aCastWithAMarkReadsAllThatTheGrammarDoes() {
    load(this::number);
    for (char mark : new char[] {'.', ','}) {
      NumberSpelling any = NumberSpelling.any(Type.NUMERIC, mark);
      agree(
          "cast with " + mark,
          cell -> any.read(cell).orElse(null),
          Sql.expr(
              "IF({0}, {1}, NULL)",
              any.fits(CELL),
              NumberCasts.withMark(Sql.expr("TRIM({0})", CELL), Type.NUMERIC, mark)));
    }
  }

  @Test
  void clues() {
    load(
        () ->
            pick(
                number(),
                number(),
                date(),
                pick("", "$", "-€ ", "+") + number() + pick("", "%", " €", "£"),
                pick("", "-", "(") + digits(3) + pick(".", ",") + digits(3) + pick("0", "", ")")));
    agree("clue", cell -> Clue.of(Cells.trim(cell)).name(), Clue.of(Sql.expr("TRIM({0})", CELL)));
  }

  @Test
  void serialDates() {
    load(
        () ->
            pick(
                date(),
                digits(6),
                "4" + digits(4) + pick("", ".0", ",5", ".999999", "." + digits(12))));
    for (Type type : List.of(Type.DATE, Type.DATETIME, Type.TIMESTAMP)) {
      List<Layout> iso = List.of(new Layout(TemporalSpelling.ISO_DATE, "", false));
      agree(
          new SerialDates(
              new TemporalSpelling(type, iso, DateOrder.YMD, ZoneOffset.UTC),
              SerialDates.DayZero.IN_1899));
    }
  }

  private void agree(Spelling spelling) {
    Function<String, @Nullable Object> java = cell -> spelling.read(cell).orElse(null);
    agree(spelling, java, spelling.convert(CELL));
    agree(
        spelling,
        java,
        Sql.expr("IF({0}, {1}, NULL)", spelling.fits(CELL), spelling.convertVerified(CELL)));
  }

  private void agree(Object what, Function<String, @Nullable Object> java, Expr sql) {
    List<String> differences = new ArrayList<>();
    for (Row row : engine.query(Sql.query("SELECT cell, {0} AS value FROM {1}", sql, cells))) {
      Object expected = byValue(java.apply(Objects.requireNonNull(row.getString("cell"))));
      read += expected == null || expected.equals(false) ? 0 : 1;
      if (!Objects.equals(expected, byValue(row.get("value")))) {
        differences.add(
            "'" + row.get("cell") + "': Java " + expected + ", SQL " + row.get("value"));
      }
    }
    assertThat(differences.stream().limit(8).toList()).as("%s", what).isEmpty();
  }

  private static @Nullable Object byValue(@Nullable Object value) {
    return value instanceof BigDecimal number ? number.stripTrailingZeros() : value;
  }

  private List<String> load(Supplier<String> cell) {
    List<String> texts = Stream.generate(() -> damaged(cell.get())).limit(4000).distinct().toList();
    cells =
        engine.upload(
            Schema.of(new Column("cell", Type.STRING, false)),
            texts.stream().map(List::<@Nullable Object>of).toList());
    return texts;
  }

  private String damaged(String cell) {
    int at = random.nextInt(cell.length() + 1);
    return switch (random.nextInt(10)) {
      case 0 ->
          cell.substring(0, at)
              + pick("0", "1", ".", ",", " ", "-", "e", "_", "x", ":", "٣")
              + cell.substring(at);
      case 1 -> cell.substring(0, at) + cell.substring(Math.min(at + 1, cell.length()));
      case 2 -> pick(" ", "\t", "\u00a0", "") + cell + pick(" ", "\n", "");
      default -> cell;
    };
  }

  private String number() {
    String group = pick(",", ".", " ", "'", "\u202f");
    String whole =
        pick(
            "",
            "0",
            digits(3),
            digits(3),
            digits(6),
            digits(22),
            "9223372036854775807",
            "9223372036854775808",
            digits(3) + group + "250",
            digits(3) + group + "000" + group + "125",
            digits(2) + ",23,456");
    String body =
        whole
            + pick(
                "",
                "",
                pick(".", ",")
                    + pick(
                        "", "0", "500", digits(3), digits(3), digits(18), digits(2) + "0000000000"))
            + (random.nextInt(6) == 0 ? pick("e5", "E-3", "e+12", "e199", "e400") : "");
    return pick(body, body, body, "-" + body, "+" + body, "−" + body, "(" + body + ")", body + "-");
  }

  private String date() {
    String mark = pick("-", "/", ".");
    String day = pick("1", "05", "12", "13", "29", "31", "00", "32");
    String month = pick("2", "02", "04", "11", "12", "13");
    String name = pick("Jan", "FEB", "may", "June", "September", "Sept", "Foo");
    String year = pick("2024", "2023", "1900", "0001", "0000", "68", "69", "04");
    String time =
        pick("0", "00", "9", "12", "23", "24")
            + pick(":00", ":59", ":60")
            + pick("", ":00", ":07", ":60", ":07.5", ":07.123456", ":07.1234567")
            + pick("", "", "", " PM", "am");
    String date =
        pick(
            year + "-" + month + "-" + day,
            year + mark + month + mark + day,
            day + mark + month + mark + year,
            month + mark + day + mark + year,
            day + mark + name + mark + year,
            day + " " + name + " " + year,
            name + " " + day + ", " + year,
            year + mark + name + mark + day,
            year + month + day);
    return pick(
        date,
        date,
        date,
        time,
        date + " " + time,
        date
            + pick("T", " ")
            + time
            + pick("Z", "+01:00", " -0530", "+15", " UTC", " EST", " Asia/Tokyo"));
  }

  private String digits(int most) {
    StringBuilder digits = new StringBuilder();
    random.ints(1 + random.nextInt(most), 0, 10).forEach(digits::append);
    return digits.toString();
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
