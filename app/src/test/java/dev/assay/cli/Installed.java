package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** The packaged program, run as a process by a POSIX shell. */
public final class Installed {
  static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();
  private static final Path BIN = CHECKOUT.resolve("app/target/assay/bin");

  private Installed() {}

  /** Standard error is merged into standard output. */
  public static Process start(Path folder, String script) {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", script).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().keySet().removeIf(name -> name.startsWith("ASSAY_"));
    builder.environment().merge("PATH", BIN.toString(), (path, bin) -> bin + ":" + path);
    try {
      return builder.start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Shell finish(Process process) {
    try {
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Shell(process.waitFor(), output, "");
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  static Shell sh(Path folder, String script) {
    return finish(start(folder, script));
  }
}
