package dev.assay.cli;

import dev.assay.error.AssayException;
import dev.assay.session.ParameterText;
import dev.assay.session.Settings;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that give a command its parameters. */
final class ParameterOptions {
  @Option(
      names = "--param",
      order = 90,
      paramLabel = "NAME[:TYPE]=VALUE",
      description = "A value for @NAME and $${NAME}. Repeat it for more.")
  List<String> given = new ArrayList<>();

  @Option(
      names = "--run-date",
      order = 91,
      paramLabel = "DATE",
      description = "The day to take for today, such as 2026-12-31.")
  @Nullable String runDate;

  void applyTo(Settings settings) {
    given.forEach(argument -> settings.parameter(ParameterText.parse(argument)));
    applyRunDate(runDate, settings);
  }

  static void applyRunDate(@Nullable String runDate, Settings settings) {
    if (runDate != null) {
      try {
        settings.runDate(LocalDate.parse(runDate));
      } catch (DateTimeParseException e) {
        throw new AssayException("--run-date takes a day as YYYY-MM-DD, not '" + runDate + "'.", e);
      }
    }
  }
}
