package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.report.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Runs a command in this process, as a shell would see it. */
public record Shell(int status, String out, String err) {
  public static Shell run(Path folder, String... arguments) {
    return run(folder, Map.of(), "", arguments);
  }

  public static Shell run(
      Path folder, Map<String, String> environment, String input, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Main.run(
            new Terminal(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                out,
                new PrintStream(err, true, UTF_8),
                folder,
                environment,
                120,
                false,
                false),
            arguments);
    return new Shell(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** The JSON that a command prints. */
  public static Json json(Path folder, String... arguments) {
    Shell shell =
        run(
            folder,
            Stream.concat(Stream.of(arguments), Stream.of("--format", "json"))
                .toArray(String[]::new));
    assertThat(shell.status()).as(shell.err()).isLessThan(2);
    return Json.parse(shell.out());
  }
}
