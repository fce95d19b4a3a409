package dev.assay.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.assay.report.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Public files that lie beside the project. Tests that need them are skipped where they are absent.
 */
public final class Shared {
  private Shared() {}

  public static Path file(String name) {
    Path file =
        Path.of(System.getProperty("shared", "../../shared"), name).toAbsolutePath().normalize();
    assumeTrue(Files.exists(file), "Public data files: name their folder with -Dshared=DIR.");
    return file;
  }

  public static Json json(Path file) {
    try {
      return Json.parse(Files.readString(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes one set of synthetic data with its right answers, and gives its folder. */
  public static Path generate(Path folder, String set, int seed, double scale) {
    try {
      Process process =
          new ProcessBuilder(
                  "python3",
                  file("make-data").toString(),
                  "--seed",
                  String.valueOf(seed),
                  "--scale",
                  String.valueOf(scale),
                  folder.toString(),
                  set)
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
      assertThat(process.waitFor()).isZero();
    } catch (IOException | InterruptedException e) {
      assumeTrue(false, "Generated data: install python3.");
    }
    return folder.resolve(set);
  }
}
