package dev.assay.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Other programs that tests need. Where one is absent its tests are skipped, except in CI. */
public final class Programs {
  private Programs() {}

  /** A program of the PATH or of these folders. {@code from} says how to get it. */
  public static Path find(String name, String from, Path... folders) {
    Optional<Path> found =
        Stream.concat(
                Stream.of(folders),
                Stream.of(System.getenv("PATH").split(File.pathSeparator)).map(Path::of))
            .map(folder -> folder.resolve(name))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(
        found.isPresent() || System.getenv("ASSAY_SKIP_NOTHING") != null,
        name + ": install " + from + ".");
    return found.orElseThrow(() -> new AssertionError(name + " is missing. Install " + from + "."));
  }

  /** Runs a command to its end, which must be a good one. */
  public static void run(Path folder, List<?> command) {
    try {
      Path log = Files.createTempFile(folder, "command", ".log");
      int status = start(folder, command, log).waitFor();
      assertThat(status).as(Files.readString(log)).isZero();
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  public static Process start(Path folder, List<?> command, Path log) throws IOException {
    return new ProcessBuilder(command.stream().map(Object::toString).toList())
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .start();
  }

  /** A port of the loopback address on which nothing listens. */
  public static int freePort() {
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return probe.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
