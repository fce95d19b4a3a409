package dev.assay.benchmark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ten rows appended to a large CSV, beside a plain copy of that file. */
record Appends(Data data, Stopwatch watch) {
  private static final int ROWS = 3_000_000;
  private static final int ADDED = 10;

  void besideACopy() {
    Stopwatch.heading("Rows", "cp, s", "Append, s", "More, s", "Target, s");
    Path large = write("orders.csv", 0, ROWS);
    double copy =
        Stopwatch.seconds(
            () -> watch.run(List.of("cp", "orders.csv", "copy" + System.nanoTime() + ".tmp")));
    data.write(
        "append.recipe.yaml",
        "{assay: 1, source: added.csv, steps: [], destination: {path: orders.csv, mode: append}}");
    int[] next = {ROWS};
    double append =
        Stopwatch.seconds(
            () -> {
              write("added.csv", next[0], next[0] + ADDED);
              next[0] += ADDED;
              watch.run(watch.command("run", "append.recipe.yaml"));
            });
    try (Stream<String> lines = Files.lines(large);
        DirectoryStream<Path> copies = Files.newDirectoryStream(data.folder, "copy*.tmp")) {
      if (lines.count() != next[0] + 1L) {
        throw new IllegalStateException("Not every row was appended.");
      }
      for (Path each : copies) {
        Files.delete(each);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Stopwatch.row(ROWS, copy, append, append - copy, 0.5);
  }

  private Path write(String name, int from, int to) {
    Stream<String> rows =
        IntStream.range(from, to)
            .mapToObj(
                i ->
                    i
                        + ",2026-01-"
                        + (10 + i % 19)
                        + ",name "
                        + i % 9973
                        + ","
                        + i % 100
                        + ".50,York");
    try {
      return Files.write(
          data.folder.resolve(name),
          Stream.concat(Stream.of("id,day,name,amount,city"), rows).toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
