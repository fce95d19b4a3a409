package dev.assay.testing;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.Rows;
import dev.assay.sql.type.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Small tables whose faults are put in by construction. */
public final class Fixtures {
  private Fixtures() {}

  public static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<String> lines(Rows rows) {
    return rows.stream()
        .map(
            row ->
                row.values().stream()
                    .map(value -> value == null ? "NULL" : Values.text(value))
                    .collect(joining("|")))
        .toList();
  }

  /** A header, and a line for each number from 0. */
  public static String csv(String header, int rows, IntFunction<String> line) {
    return header
        + "\n"
        + IntStream.range(0, rows)
            .mapToObj(line)
            .filter(text -> !text.isEmpty())
            .map(text -> text + "\n")
            .collect(joining());
  }

  /** Sixty orders of 10.00 with the ids A100 to A159, then seven rows with one fault each. */
  public static String orders() {
    return csv(
            "id,day,plan,amount,country",
            60,
            i ->
                "A"
                    + (100 + i)
                    + ",2026-03-"
                    + (10 + i % 20)
                    + ","
                    + (i % 2 == 0 ? "Plus" : "Solo")
                    + ",10.00,"
                    + List.of("NA", "DE", "BR").get(i % 3))
        +
"""
A100,2026-03-10,Plus,10.00,NA
A101,2026-03-11,Solo,25.00,DE
A200,2026-03-12,PLUS,10.00,DE
A201,2026-03-12,Plus,N/A,DE
A202,2026-03-12,Solo,ten,BR
A203,2026-04-02,Solo,10.00,BR
A204,2026-03-12,Solo,-10.00,BR
""";
  }

  /**
   * A reading each minute for two hours. Minutes 30 to 34 are absent, and 60 and 61 have no value.
   */
  public static String readings() {
    return csv(
        "taken,volts",
        120,
        i ->
            i >= 30 && i < 35
                ? ""
                : LocalDateTime.of(2026, 5, 1, 8, 0).plusMinutes(i)
                    + ":00,"
                    + (i == 60 || i == 61 ? "?" : 230 + i % 7));
  }

  /**
   * Twelve sales a day in three shops for four weeks. On 23 March shop 02 is silent, and on the
   * 24th 03 is loaded twice.
   */
  public static String sales() {
    return csv(
        "shop,day,receipt",
        28 * 3,
        i -> {
          int day = 1 + i / 3;
          int shop = 1 + i % 3;
          String rows =
              IntStream.range(0, 12)
                  .mapToObj(
                      n -> "0" + shop + "," + LocalDate.of(2026, 3, day) + "," + (i * 100 + n))
                  .collect(joining("\n"));
          return day == 23 && shop == 2 ? "" : day == 24 && shop == 3 ? rows + "\n" + rows : rows;
        });
  }
}
