package dev.assay.cli;

import dev.assay.Assay;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Two tables, or saved runs, side by side.",
    description = "%nName a saved run by its number, as @12.%n")
final class CompareCommand extends AssayCommand {
  @Parameters(index = "0", paramLabel = "A", description = "A source, or a saved run such as @3.")
  String first = "";

  @Parameters(index = "1", paramLabel = "B", description = "The later one.")
  String second = "";

  @Option(
      names = "--key",
      split = ",",
      paramLabel = "COLS",
      description = "Pair the rows by these columns, and count those added, removed and changed.")
  List<String> key = new ArrayList<>();

  @Mixin SourceOptions reading = new SourceOptions();

  @Override
  int run(Assay assay) {
    print(assay.compare(reading.of(assay, first), reading.of(assay, second), key));
    return Main.DONE;
  }
}
