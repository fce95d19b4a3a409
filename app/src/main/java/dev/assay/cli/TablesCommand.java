package dev.assay.cli;

import dev.assay.Assay;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(header = "List the workspace's tables and views, or describe one source.")
final class TablesCommand extends AssayCommand {
  @Parameters(arity = "0..1", paramLabel = "SOURCE")
  @Nullable String source;

  @Mixin SourceOptions reading = new SourceOptions();

  @Override
  int run(Assay assay) {
    print(source == null ? assay.tables() : assay.describe(reading.of(assay, source)));
    return Main.DONE;
  }
}
