package dev.assay.benchmark;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** A profile of 600 rows, which is nearly all start, on this Java and on a newer one. */
record Starts(Data data, Stopwatch watch) {
  private static final int ROUNDS = 11;

  /**
   * Beside another build on this Java. The commands take turns, since the differences are small.
   */
  void beside(Stopwatch release) {
    Path own = Path.of(System.getProperty("java.home"));
    Path newer =
        Path.of(requireNonNull(System.getProperty("java25"), "Set -Djava25 to a JDK's folder."));
    String[] profile = {"profile", data.file("small.csv").toString()};
    List<String> onOwn = watch.commandOn(own, profile);
    List<String> onNewer = watch.commandOn(newer, profile);
    List<String> released = release.commandOn(own, profile);
    List<Runnable> commands =
        List.of(() -> watch.run(onOwn), () -> watch.run(onNewer), () -> release.run(released));
    // The first start on each Java saves its classes.
    commands.forEach(Runnable::run);
    double[][] times = new double[commands.size()][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      for (int i = 0; i < commands.size(); i++) {
        times[i][round] = Stopwatch.once(commands.get(i));
      }
    }
    double[] median =
        IntStream.range(0, times.length).mapToDouble(i -> Stopwatch.median(times[i])).toArray();
    String java = "Java " + Runtime.version().feature();
    Stopwatch.heading("600 rows", "This build, s", "The other on " + java + ", s", "Ratio");
    Stopwatch.row(java, median[0], median[2], median[0] / median[2]);
    Stopwatch.row("Java 25", median[1], median[2], median[1] / median[2]);
  }
}
