package dev.assay.cli;

import dev.assay.Assay;
import dev.assay.error.AssayException;
import dev.assay.profile.ProfileOptions;
import dev.assay.session.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "What is in a table, and what looks wrong.",
    description =
        "%nReads every row once, and counts exactly. A SOURCE is a file, folder, glob, - for standard input, a workspace table, or bq://project.dataset.table.%n")
final class ProfileCommand extends AssayCommand {
  @Parameters(paramLabel = "SOURCE", description = "A file, folder, glob, address or table.")
  String source = "";

  @Option(
      names = "--key",
      split = ",",
      paramLabel = "COLS",
      description = "The columns that should identify a row.")
  List<String> key = new ArrayList<>();

  @Option(
      names = "--by",
      split = ",",
      paramLabel = "COLS",
      description = "Rows and missing rates for each group. _FILE_NAME groups by file.")
  List<String> by = new ArrayList<>();

  @Option(
      names = "--columns",
      split = ",",
      paramLabel = "COLS",
      description = "Only these columns.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "EXPR",
      description = "Only the rows that meet this GoogleSQL condition.")
  @Nullable String where;

  @Option(
      names = "--sample",
      paramLabel = "PERCENT",
      description = "Only this share of the rows, drawn at random.")
  @Nullable String sample;

  @Option(
      names = "--cells",
      paramLabel = "FILE",
      description = "Write the suspect cells, with proposed values, as CSV.")
  @Nullable String cells;

  @Option(names = "--feed", paramLabel = "NAME", description = MonitoringOptions.FEED)
  String feed = "";

  @Option(
      names = "--run-date",
      paramLabel = "DATE",
      description = "The day that the history files it under.")
  @Nullable String runDate;

  @Mixin SourceOptions reading = new SourceOptions();

  @Override
  void configure(Settings settings) {
    settings.feed(feed);
    ParameterOptions.applyRunDate(runDate, settings);
  }

  @Override
  int run(Assay assay) {
    if (sample != null && !sample.matches("(\\d+\\.?\\d*|\\.\\d+)%?")) {
      throw new AssayException("--sample takes a percentage, such as 10.");
    }
    print(
        assay.profile(
            reading.of(assay, source),
            new ProfileOptions(
                key,
                by,
                columns,
                Optional.ofNullable(where),
                sample == null
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(Double.parseDouble(sample.replace("%", ""))),
                optionalPath(cells))));
    return Main.DONE;
  }
}
