package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.report.Glyphs;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;

/**
 * Where a command reads and writes.
 *
 * @param interactive whether standard error is a terminal, which can show progress
 */
public record Terminal(
    InputStream in,
    OutputStream out,
    PrintStream err,
    Path directory,
    Map<String, String> environment,
    int width,
    boolean colour,
    boolean interactive) {
  private static final int WIDTH_OF_A_FILE = 120;

  /** The launcher knows the terminal, and tells of it through two properties. */
  static Terminal ofProcess() {
    int columns = Integer.getInteger("assay.columns", 0);
    Map<String, String> environment = System.getenv();
    String stated = environment.getOrDefault("COLUMNS", "");
    boolean colour =
        columns > 0
            && environment.getOrDefault("NO_COLOR", "").isEmpty()
            && !"dumb".equals(environment.get("TERM"));
    return new Terminal(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
        Path.of(""),
        environment,
        Math.max(
            40,
            stated.matches("\\d{1,4}")
                ? Integer.parseInt(stated)
                : columns > 0 ? columns : WIDTH_OF_A_FILE),
        colour,
        Boolean.getBoolean("assay.progress"));
  }

  void print(String text) {
    try {
      clearProgress();
      out.write(text.getBytes(UTF_8));
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void error(String message) {
    notice("assay: " + message);
  }

  void notice(String sentence) {
    clearProgress();
    err.println(Glyphs.harmless(sentence));
  }

  void clearProgress() {
    if (interactive) {
      err.print("\r\033[K");
    }
  }
}
