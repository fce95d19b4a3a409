package dev.assay.testing;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** A seeded table of many sorts of column, most of them with a few faults. */
public record RandomTable(List<String> names, List<List<String>> rows) {
  private static final List<String> TOWNS =
      List.of("Lisbon", "Nairobi", "Montreal", "Jakarta", "Santiago", "Zürich");
  private static final LocalDateTime START = LocalDateTime.of(2025, 1, 6, 0, 0);

  private record Sort(String name, BiFunction<Random, Integer, String> sound, List<String> faults) {
    Sort(String name, BiFunction<Random, Integer, String> sound, String... faults) {
      this(name, sound, List.of(faults));
    }
  }

  /** Those whose names say nothing may be given any other. */
  private static final List<Sort> SORTS =
      List.of(
          new Sort(
              "order_id",
              (draw, row) -> "A" + (1_000_000 + row),
              "A1000001",
              "",
              "a1000002",
              "A-1000003"),
          new Sort(
              "c1",
              (draw, row) -> any(draw, TOWNS),
              "LISBON",
              "Lisbon ",
              "Nairobbi",
              "N/A",
              "unknown",
              "ZÃ¼rich"),
          new Sort(
              "price",
              (draw, row) -> cents(100 + draw.nextInt(900_000)),
              "0.00",
              "-12.50",
              "99999999.00",
              "12.5",
              ""),
          new Sort(
              "c2",
              (draw, row) -> cents(draw.nextInt(5_000_000)),
              "49,00",
              "call us",
              "N/A",
              " ",
              "12 kg",
              "7.5",
              "7.50"),
          new Sort(
              "c3",
              (draw, row) -> String.valueOf(draw.nextInt(2_000_000) - 1000),
              "-9999999",
              "",
              "+5",
              " 5"),
          new Sort(
              "c4",
              (draw, row) -> any(draw, List.of("10", "10.0", "10.00", "2.5", "2.50", "-0.0", "0")),
              ""),
          new Sort(
              "c5",
              (draw, row) -> String.valueOf(draw.nextGaussian() * 1e-7),
              "1e160",
              "0.0",
              "-0.0",
              ""),
          new Sort(
              "c6",
              (draw, row) -> moment(draw, "yyyy-MM-dd HH:mm:ss"),
              "1970-01-01 00:00:00",
              "2025-03-01 10:00:00.5",
              ""),
          new Sort(
              "c7", (draw, row) -> moment(draw, "dd/MM/yyyy HH:mm"), "2025-03-14", "soon", "?"),
          new Sort("c8", (draw, row) -> moment(draw, "dd.MM.yyyy"), "01.01.1900", ""),
          new Sort(
              "c9",
              (draw, row) -> words(draw),
              "two  spaces",
              " padded",
              "R&amp;D",
              "12",
              "$5",
              "😀",
              "\uFFFDx",
              "NULL"),
          new Sort("c10", (draw, row) -> any(draw, List.of("true", "TRUE", "false")), ""),
          new Sort(
              "zip", (draw, row) -> String.valueOf(10_000 + draw.nextInt(80_000)), "2134", "501"),
          new Sort(
              "c11",
              (draw, row) -> any(draw, TOWNS) + "|" + words(draw).replace(' ', '_'),
              "Lisbon.|x",
              "Mont-real|y"));

  /** It has the first sort of column, and so many of the others. A few rows are copies. */
  public static RandomTable of(int seed, int size, int width) {
    Random draw = new Random(seed * 7919L + 1);
    List<Sort> others = new ArrayList<>(SORTS.subList(1, SORTS.size()));
    Collections.shuffle(others, draw);
    List<Sort> sorts =
        Stream.concat(Stream.of(SORTS.get(0)), others.stream().limit(width)).toList();
    List<List<String>> rows = new ArrayList<>();
    for (int row = 0; row < size; row++) {
      List<String> cells = new ArrayList<>();
      for (Sort sort : sorts) {
        cells.add(
            draw.nextInt(150) == 0 ? any(draw, sort.faults()) : sort.sound().apply(draw, row));
      }
      rows.add(row > 0 && draw.nextInt(200) == 0 ? rows.get(draw.nextInt(row)) : cells);
    }
    return new RandomTable(sorts.stream().map(Sort::name).toList(), rows);
  }

  /** The same with more columns on the right, whose cells follow from the row's. */
  public RandomTable with(List<String> more, Function<List<String>, String> cell) {
    return new RandomTable(
        Stream.concat(names.stream(), more.stream()).toList(),
        rows.stream()
            .map(
                row ->
                    Stream.concat(
                            row.stream(),
                            Collections.nCopies(more.size(), cell.apply(row)).stream())
                        .toList())
            .toList());
  }

  public String csv() {
    return Stream.concat(Stream.of(names), rows.stream())
        .map(row -> row.stream().map(RandomTable::quoted).collect(joining(",", "", "\n")))
        .collect(joining());
  }

  private static String quoted(String cell) {
    return cell.contains(",") || cell.contains("\"")
        ? '"' + cell.replace("\"", "\"\"") + '"'
        : cell;
  }

  private static String any(Random draw, List<String> choices) {
    return choices.get(draw.nextInt(choices.size()));
  }

  private static String cents(int amount) {
    return BigDecimal.valueOf(amount, 2).toPlainString();
  }

  private static String moment(Random draw, String format) {
    return START
        .plusSeconds(draw.nextInt(30_000_000))
        .format(DateTimeFormatter.ofPattern(format, Locale.ROOT));
  }

  private static String words(Random draw) {
    return Stream.generate(
            () -> Integer.toString(draw.nextInt(2_000_000), 26).replaceAll("\\d", "é"))
        .limit(1 + draw.nextInt(9))
        .collect(joining(" "));
  }
}
