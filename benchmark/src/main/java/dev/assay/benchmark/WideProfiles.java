package dev.assay.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** How the cost of a profile grows with the columns, up to the limit of 10,000, within 2 GB. */
record WideProfiles(Data data, Stopwatch watch) {
  private static final int ROWS = 200;

  void time() {
    Stopwatch.heading("Columns", "Profile, s", "Growth", "Peak MB");
    double before = Double.NaN;
    for (int width : List.of(100, 1000, 10_000)) {
      String[] arguments = {
        "profile",
        data.write("columns" + width + ".csv", table(width)).toString(),
        "--memory",
        "2GB"
      };
      double seconds = watch.assay(arguments);
      Stopwatch.row(width, seconds, seconds / before, watch.peakMegabytes(arguments));
      before = seconds;
    }
  }

  /** It has a copy and a conflicting key, since those are compared across every column. */
  private static String table(int width) {
    StringBuilder text =
        new StringBuilder(
            IntStream.range(1, width).mapToObj(i -> "c" + i).collect(joining(",", "id,", "\n")));
    for (int row = 0; row < ROWS; row++) {
      Random random = new Random(Math.max(1, row) * 7919L);
      text.append(Math.max(2, row));
      for (int column = 1; column < width; column++) {
        text.append(',').append(cell(column, random));
      }
      text.append('\n');
    }
    return text.toString();
  }

  private static Object cell(int column, Random random) {
    return switch (column % 4) {
      case 0 -> random.nextInt(1000);
      case 1 -> random.nextInt(100) + "." + (10 + random.nextInt(90));
      case 2 ->
          random.nextInt(100) == 0
              ? "Red "
              : List.of("red", "green", "blue").get(random.nextInt(3));
      default -> "2026-03-" + (10 + random.nextInt(19));
    };
  }
}
