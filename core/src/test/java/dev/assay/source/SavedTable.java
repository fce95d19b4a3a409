package dev.assay.source;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A generated table, with its cells as some country writes them, and as a query should give them.
 */
final class SavedTable {
  /** How a country writes values, and the encodings in which its programs save them. */
  enum Country {
    BRITAIN(
        '.',
        ",",
        "dd/MM/uuuu",
        "windows-1252",
        "Zoë Hall",
        "Crane & Co",
        "O'Neil",
        "Smith, John",
        "£ Stores",
        "Brontë café"),
    GERMANY(
        ',',
        ".",
        "dd.MM.uuuu",
        "windows-1252",
        "Jürgen Müller",
        "Größe und Söhne",
        "Bäckerei Köln",
        "Weiß; Partner",
        "Düsseldorf"),
    FRANCE(
        ',',
        " ",
        "dd/MM/uuuu",
        "windows-1252",
        "Hélène Lefèvre",
        "Société de l'été",
        "François",
        "Château d'Yves",
        "Crêperie"),
    AMERICA(
        '.',
        ",",
        "M/d/uuuu",
        "UTF-16LE",
        "Ann Lee",
        "The \"Big\" Shop",
        "Acme, Inc.",
        "José",
        "Two\nlines"),
    RUSSIA(
        ',',
        " ",
        "dd.MM.uuuu",
        "windows-1251",
        "Иван Петрович Иванов",
        "Московская компания",
        "Новости страны",
        "Прокат и ремонт"),
    JAPAN('.', ",", "uuuu/MM/dd", "windows-31j", "㈱山田商事", "佐藤工業のみなさん", "たなか物産", "髙橋さん", "すずきの店");

    final char mark;
    final String grouping;
    final String days;
    final String encoding;
    final String words;

    Country(char mark, String grouping, String days, String encoding, String... words) {
      this.mark = mark;
      this.grouping = grouping;
      this.days = days;
      this.encoding = encoding;
      this.words = String.join("|", words);
    }
  }

  enum Content {
    ID,
    NAME,
    AMOUNT,
    COUNT,
    DAY,
    CODE
  }

  final Country country;
  final List<Content> contents = new ArrayList<>();
  final List<String> names = new ArrayList<>();
  final List<List<String>> written = new ArrayList<>();
  final List<String> expected = new ArrayList<>();
  final List<String> expectedNames = new ArrayList<>();
  private final List<BigDecimal[]> runningSums = new ArrayList<>();
  private final BigDecimal[] sums;
  private final boolean grouped;

  /** {@code plain} keeps to the values that a program would store: a point, ISO dates, one line. */
  SavedTable(Random random, boolean plain) {
    country = Country.values()[random.nextInt(Country.values().length)];
    grouped = !plain && random.nextBoolean();
    contents.addAll(List.of(Content.NAME, Content.AMOUNT));
    random
        .ints(random.nextInt(5), 0, Content.values().length)
        .forEach(i -> contents.add(Content.values()[i]));
    Collections.shuffle(contents, random);
    for (Content content : contents) {
      names.add(content.name().toLowerCase(Locale.ROOT) + "_" + (char) ('a' + names.size()));
    }
    expectedNames.addAll(names);
    sums = Stream.generate(() -> BigDecimal.ZERO).limit(contents.size()).toArray(BigDecimal[]::new);
    for (int row = 0, rows = 4 + random.nextInt(random.nextInt(4) == 0 ? 300 : 20);
        row < rows;
        row++) {
      addRow(row, random, plain);
    }
  }

  private void addRow(int row, Random random, boolean plain) {
    List<String> cells = new ArrayList<>();
    List<String> values = new ArrayList<>();
    for (Content content : contents) {
      Object value = value(content, row, random, plain);
      boolean empty =
          row > 1
              && content != Content.NAME
              && content != Content.AMOUNT
              && content != Content.ID
              && random.nextInt(12) == 0;
      if (value instanceof BigDecimal number && !empty && content != Content.ID) {
        sums[cells.size()] = sums[cells.size()].add(number);
      }
      cells.add(empty ? "" : spelled(value, content, plain));
      values.add(
          empty
              ? "NULL"
              : value instanceof BigDecimal number
                  ? number.stripTrailingZeros().toPlainString()
                  : value.toString());
    }
    written.add(cells);
    runningSums.add(sums.clone());
    expected.add(String.join("|", values));
  }

  private Object value(Content content, int row, Random random, boolean plain) {
    String[] words = country.words.split("\\|");
    return switch (content) {
      case ID -> BigDecimal.valueOf(row + 101L);
      case NAME ->
          words[(row + random.nextInt(2)) % words.length].replace("\n", plain ? " " : "\n");
      case AMOUNT -> BigDecimal.valueOf(random.nextInt(900_000) - 50_000L, 2);
      case COUNT -> BigDecimal.valueOf(random.nextInt(900));
      // The first day shows the order of day and month.
      case DAY ->
          LocalDate.of(2026, 1 + random.nextInt(12), row == 0 ? 25 : 1 + random.nextInt(28));
      case CODE -> "0" + (100 + random.nextInt(900));
    };
  }

  private String spelled(Object value, Content content, boolean plain) {
    if (value instanceof LocalDate day && !plain) {
      return DateTimeFormatter.ofPattern(country.days).format(day);
    }
    if (value instanceof BigDecimal number && content == Content.AMOUNT && !plain) {
      return String.format(Locale.ROOT, grouped ? "%,.2f" : "%.2f", number)
          .replace(",", "_")
          .replace('.', country.mark)
          .replace("_", country.grouping);
    }
    return value.toString();
  }

  /**
   * The row of totals, with its label in the first column; empty if that has numbers to add up.
   * Beside the sums of amounts, it may give the mean of counts.
   */
  Optional<List<String>> total(boolean plain, boolean meanCounts) {
    List<String> cells = new ArrayList<>();
    for (Content content : contents) {
      int column = cells.size();
      long filled = written.stream().filter(row -> !row.get(column).isEmpty()).count();
      BigDecimal figure =
          meanCounts && content == Content.COUNT
              ? sums[column].divide(BigDecimal.valueOf(filled), 0, RoundingMode.HALF_UP)
              : sums[column];
      cells.add(adds(content) ? spelled(figure, content, plain) : "");
    }
    return cells.set(0, "Total").isEmpty() ? Optional.of(cells) : Optional.empty();
  }

  /** The row that sums up the first rows; empty if the first column has numbers to add up. */
  Optional<List<String>> subtotal(int rows, boolean plain) {
    List<String> cells = new ArrayList<>();
    for (Content content : contents) {
      cells.add(
          adds(content) ? spelled(runningSums.get(rows - 1)[cells.size()], content, plain) : "");
    }
    return cells.set(0, "Subtotal").isEmpty() ? Optional.of(cells) : Optional.empty();
  }

  private static boolean adds(Content content) {
    return content == Content.AMOUNT || content == Content.COUNT;
  }

  /** A second row of names, which the columns are then expected to have, if two can take it. */
  Optional<List<String>> addPeriodToNames() {
    if (contents.stream().filter(SavedTable::adds).count() < 2) {
      return Optional.empty();
    }
    List<String> cells =
        contents.stream()
            .map(content -> adds(content) ? "last spring" : content == Content.NAME ? "Period" : "")
            .toList();
    for (int i = 0; i < cells.size(); i++) {
      expectedNames.set(i, (names.get(i) + " " + cells.get(i)).strip());
    }
    return Optional.of(cells);
  }

  List<String> units() {
    return contents.stream()
        .map(content -> content == Content.AMOUNT ? "EUR" : content == Content.COUNT ? "kg" : "")
        .toList();
  }
}
