package dev.assay.cli;

import dev.assay.Assay;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Learn a column's empty cells from its filled ones.",
    description = "%nPrints the expression. -o writes the filled table, in the input's order.%n")
final class FillCommand extends AssayCommand {
  @Parameters(paramLabel = "SOURCE", description = "A file, folder, glob, address or table.")
  String source = "";

  @Option(
      names = "--column",
      required = true,
      paramLabel = "NAME",
      description = "The column that holds the examples.")
  String column = "";

  @Mixin SourceOptions reading = new SourceOptions();

  @Override
  boolean writesRows() {
    return true;
  }

  @Override
  int run(Assay assay) {
    print(assay.fill(reading.of(assay, source), column, optionalPath(output)));
    return Main.DONE;
  }
}
