package dev.assay.source.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.engine.EngineException;
import dev.assay.source.TextPart;
import dev.assay.source.TextPart.CsvScan;
import dev.assay.source.TextPart.Trust;
import dev.assay.source.layout.Punctuation;
import dev.assay.source.text.ByteChecks;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However files are cut into chunks, a feed gives the cells that were written, or stops. */
class CellFeedTest {
  private static final List<String> PIECES =
      List.of(
          "a", "word", "12.50", ",", "\"", "\n", "\r\n", "\n\n", " ", "é", "€", "😀", ";", "x,y");

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void givesTheCellsThatWereWritten(int seed) throws IOException {
    Random draw = new Random(seed * 31L + 7);
    int width = 2 + draw.nextInt(4);
    Punctuation marks = new Punctuation(draw.nextBoolean() ? ',' : ';', '"');
    String end = draw.nextBoolean() ? "\n" : "\r\n";
    List<List<String>> written = new ArrayList<>();
    List<Path> files = new ArrayList<>();
    for (int file = 1 + draw.nextInt(3); file > 0; file--) {
      List<List<String>> rows =
          Stream.generate(() -> row(draw, width)).limit(draw.nextInt(80)).toList();
      written.addAll(rows);
      String text =
          Stream.concat(Stream.of(Collections.nCopies(width, "h,;\n")), rows.stream())
              .map(marks::join)
              .collect(
                  joining(end, draw.nextBoolean() ? "\ufeff" : "", end.repeat(draw.nextInt(3))));
      files.add(Files.writeString(folder.resolve(file + ".csv"), text));
    }
    for (int bytes : List.of(7, 8 + draw.nextInt(200), 1 << 16)) {
      assertThat(read(feed(files, marks, width).inChunksOf(bytes), width)).isEqualTo(written);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,2",
        "1,2,3,4",
        "",
        ",,",
        "Title,,",
        "a,b,c",
        "# note,# x,y",
        "word,2,3",
        "1,=\"007\",3",
        "1, \"x\",3",
        "1,\"x\"y,3",
        "1,2,\"open",
        "1,\u00ff,3"
      })
  void stopsAtALineThatIsNoRow(String line) throws IOException {
    String rows = "1,2,3\n".repeat(40);
    Path file = folder.resolve("t.csv");
    Files.writeString(file, "a,b,c\n" + rows + line + "\n" + rows, StandardCharsets.ISO_8859_1);
    for (int bytes = 5; bytes < 700; bytes += 3) {
      CellFeed feed = feed(List.of(file), Punctuation.STANDARD, 3).inChunksOf(bytes);
      assertThatThrownBy(() -> read(feed, 3))
          .isInstanceOfSatisfying(
              EngineException.class,
              e -> assertThat(e.failure()).isEqualTo(EngineException.Failure.UNTIDY));
    }
  }

  /** The inch mark spoils the count of quotes, so that a cut can fall inside a later cell. */
  @Test
  void neverBelievesACutInsideQuotes() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("t.csv"), "a,b\n1,5\" pipe\n" + "2,\"x\n3,y\"\n".repeat(9));
    List<List<String>> written = new ArrayList<>(List.of(List.of("1", "5\" pipe")));
    written.addAll(Collections.nCopies(9, List.of("2", "x\n3,y")));
    int whole = 0;
    for (int bytes = 5; bytes < 150; bytes++) {
      try {
        assertThat(read(feed(List.of(file), Punctuation.STANDARD, 2).inChunksOf(bytes), 2))
            .isEqualTo(written);
        whole++;
      } catch (EngineException e) {
        assertThat(e.failure()).isEqualTo(EngineException.Failure.UNTIDY);
      }
    }
    assertThat(whole).isBetween(1, 144);
  }

  @Test
  void aCancelledFeedFails() throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), "a,b\n" + "1,2\n".repeat(100));
    CellFeed feed = feed(List.of(file), Punctuation.STANDARD, 2).inChunksOf(16);
    CellFeed.Receiver cancels =
        block -> {
          feed.cancel();
          return true;
        };
    assertThatThrownBy(() -> feed.read(List.of(cancels, cancels))).hasMessage("Cancelled.");
  }

  @Test
  void judgesUtf8AsTheJdkDoes() {
    Random draw = new Random(11);
    int[] odd = {0x80, 0xbf, 0xc0, 0xc1, 0xc2, 0xdf, 0xe0, 0xed, 0xf4, 0xff, 'a'};
    for (int i = 0; i < 20_000; i++) {
      byte[] text =
          draw.ints(draw.nextInt(30), 0, 40)
              .mapToObj(pick -> pick == 0 ? "€" : pick == 1 ? "😀" : pick % 2 == 0 ? "ж" : "k")
              .collect(joining())
              .getBytes(UTF_8);
      if (text.length > 0 && draw.nextBoolean()) {
        text[draw.nextInt(text.length)] = (byte) odd[draw.nextInt(odd.length)];
      }
      assertThat(Words.isUtf8(Arrays.copyOf(text, text.length + Words.SPARE), 0, text.length))
          .isEqualTo(Arrays.equals(new String(text, UTF_8).getBytes(UTF_8), text));
    }
  }

  /** It starts with a number and ends with a word, so that it is no title or comment. */
  private static List<String> row(Random draw, int width) {
    List<String> cells = new ArrayList<>(List.of(String.valueOf(draw.nextInt(1000))));
    while (cells.size() < width) {
      cells.add(
          draw.ints(draw.nextInt(5), 0, PIECES.size()).mapToObj(PIECES::get).collect(joining()));
    }
    cells.set(width - 1, cells.get(width - 1) + "z");
    return cells;
  }

  private static CellFeed feed(List<Path> files, Punctuation marks, int width) {
    RowGuard guard = new RowGuard(List.of(0, 1), List.of(0), 0, "a", width);
    return CellFeed.of(
            files.stream()
                .map(file -> new CsvScan(file, marks, true, width, Trust.UNCHECKED))
                .map(scan -> new FeedFile(scan, TextPart.inOrder(width), Optional.of(guard)))
                .toList(),
            new ByteChecks(List.of()))
        .orElseThrow();
  }

  private static List<List<String>> read(CellFeed feed, int width) {
    Map<Long, List<String>> rows = new ConcurrentSkipListMap<>();
    CellFeed.Receiver receiver =
        block -> {
          for (int row = 0; row < block.rows(); row++) {
            rows.put(
                block.firstRow() + row,
                IntStream.range(row * width, (row + 1) * width)
                    .mapToObj(cell -> Objects.toString(block.text(cell), ""))
                    .toList());
          }
          return true;
        };
    assertThat(feed.read(Collections.nCopies(3, receiver))).isTrue();
    return List.copyOf(rows.values());
  }
}
