package dev.assay.source.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.source.layout.Punctuation;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ByteCheckTest {
  private static final List<String> LABELS =
      List.of("Total", "SUM:", " total", "Итого", "Total \"a\", b", "a,\n\"b\" subtotal");
  private static final List<String> WORDS =
      List.of("Totally", "a total of", "a\nTotal,", "ж", " 1");

  /** A # after a quote, and a vertical tab after a line end, differ from those by one. */
  private static final List<String> NO_WORDS =
      List.of("", "12", "1,Total", "\"Total\"", "#", "\u000b");

  @Test
  void aSubtotalIsTheFirstWordOfFourCellsHoweverTheyAreQuoted() throws IOException {
    Random draw = new Random(5);
    int subtotals = 0;
    for (int round = 0; round < 5000; round++) {
      List<String> cells =
          Stream.generate(
                  () ->
                      pick(draw, pick(draw, List.of(LABELS, WORDS, NO_WORDS, NO_WORDS, NO_WORDS))))
              .limit(5)
              .toList();
      boolean isSubtotal =
          cells.stream()
              .limit(4)
              .filter(cell -> !NO_WORDS.contains(cell))
              .findFirst()
              .filter(LABELS::contains)
              .isPresent();
      String end = pick(draw, List.of("\n", "\r\n"));
      String row = cells.stream().map(cell -> written(cell, draw)).collect(joining(",", "", ",1"));
      byte[] text =
          ("Total,b,c,d,e,f" + end + row + pick(draw, List.of("", end, end + "1,2,3,4,5,6")))
              .getBytes(UTF_8);
      assertThat(ByteCheck.passes(text, 0, text.length, Punctuation.STANDARD, 6))
          .as(row)
          .isEqualTo(!isSubtotal);
      subtotals += isSubtotal ? 1 : 0;
    }
    assertThat(subtotals).isBetween(1000, 4000);
  }

  private static String written(String cell, Random draw) {
    return draw.nextBoolean() || cell.matches("(?s).*[,\"\n].*")
        ? '"' + cell.replace("\"", "\"\"") + '"'
        : cell;
  }

  private static <T> T pick(Random draw, List<T> choices) {
    return choices.get(draw.nextInt(choices.size()));
  }
}
