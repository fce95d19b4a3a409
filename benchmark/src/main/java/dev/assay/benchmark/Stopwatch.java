package dev.assay.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times work and whole processes. Each time is the median of a few runs. */
final class Stopwatch {
  private static final int RUNS = Integer.getInteger("runs", 3);
  private final Path launcher;
  private final Path folder;

  Stopwatch(Path launcher, Path folder) {
    this.launcher = launcher;
    this.folder = folder;
  }

  static double seconds(Runnable work) {
    return median(IntStream.range(0, RUNS).mapToDouble(run -> once(work)).toArray());
  }

  static double median(double... times) {
    return DoubleStream.of(times).sorted().toArray()[times.length / 2];
  }

  /** The same launcher, started in another folder. */
  Stopwatch in(Path other) {
    return new Stopwatch(launcher, other);
  }

  static double once(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  List<String> command(String... arguments) {
    return Stream.concat(Stream.of(launcher.toString()), Stream.of(arguments)).toList();
  }

  /** A command on the Java of this folder. */
  List<String> commandOn(Path javaHome, String... arguments) {
    return Stream.concat(Stream.of("env", "JAVA_HOME=" + javaHome), command(arguments).stream())
        .toList();
  }

  double assay(String... arguments) {
    return seconds(() -> run(command(arguments)));
  }

  /** A peer's time, or NaN if it is not installed or cannot do the job. */
  double peer(String... command) {
    try {
      return seconds(() -> run(List.of(command)));
    } catch (IllegalStateException e) {
      return Double.NaN;
    }
  }

  Process start(List<String> command) {
    try {
      return new ProcessBuilder(command)
          .directory(folder.toFile())
          .redirectError(folder.resolve("errors.log").toFile())
          .start();
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Runs a process to its end, and gives its output. Status 1 is only a verdict when it is Assay's.
   */
  String run(List<String> command) {
    Process process = start(command);
    try {
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.waitFor() > (command.contains(launcher.toString()) ? 1 : 0)) {
        throw new IllegalStateException(
            command + " failed: " + Files.readString(folder.resolve("errors.log")));
      }
      return output;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The peak resident megabytes of a command, by GNU time; NaN without it. */
  double peakMegabytes(String... arguments) {
    try {
      run(
          Stream.concat(
                  Stream.of("/usr/bin/time", "-q", "-f", "%M", "-o", "peak.txt"),
                  command(arguments).stream())
              .toList());
      return Double.parseDouble(Files.readString(folder.resolve("peak.txt")).strip()) / 1000;
    } catch (IllegalStateException | IOException e) {
      return Double.NaN;
    }
  }

  static void heading(String... titles) {
    System.out.println(
        "\n| " + String.join(" | ", titles) + " |\n|" + "---|".repeat(titles.length));
  }

  static void row(Object... cells) {
    System.out.println(
        Stream.of(cells)
            .map(
                cell ->
                    cell instanceof Double number
                        ? number.isNaN()
                            ? "–"
                            : String.format(Locale.ROOT, number < 100 ? "%.2f" : "%.0f", number)
                        : cell.toString())
            .collect(joining(" | ", "| ", " |")));
  }
}
