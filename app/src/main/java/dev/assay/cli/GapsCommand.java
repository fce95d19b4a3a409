package dev.assay.cli;

import dev.assay.Assay;
import dev.assay.series.GapFinder;
import dev.assay.series.Spans;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Holes in a time series, among its valid rows.",
    description =
        "%nBy default a row is valid when its time is readable and no cell that is normally filled is missing or unreadable.%n")
final class GapsCommand extends AssayCommand {
  @Parameters(paramLabel = "SOURCE", description = "A file, folder, glob, address or table.")
  String source = "";

  @Option(names = "--time", paramLabel = "EXPR", description = "The time of a row.")
  @Nullable String time;

  @Option(
      names = "--over",
      paramLabel = "SPAN",
      description = "Report holes longer than this, such as 1m; by default, the cadence.")
  @Nullable String over;

  @Option(
      names = "--by",
      split = ",",
      paramLabel = "COLS",
      description = "One series for each group.")
  List<String> by = new ArrayList<>();

  @Option(names = "--valid", paramLabel = "EXPR", description = "The rows that count as readings.")
  @Nullable String valid;

  @Mixin SourceOptions reading = new SourceOptions();

  @Override
  int run(Assay assay) {
    print(
        assay.gaps(
            reading.of(assay, source),
            new GapFinder.Options(
                Optional.ofNullable(time),
                Optional.ofNullable(over).map(Spans::parse),
                by,
                Optional.ofNullable(valid))));
    return Main.DONE;
  }
}
