package dev.assay.cli;

import dev.assay.Assay;
import dev.assay.source.SourceSpec;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(header = "List the tables of the workspace or of a database, or describe one source.")
final class TablesCommand extends AssayCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "SOURCE",
      description = "A database to list, or a source to describe.")
  @Nullable String source;

  @Mixin SourceOptions reading = new SourceOptions();

  @Override
  int run(Assay assay) {
    if (source == null) {
      print(assay.tables());
    } else {
      SourceSpec spec = reading.of(assay, source);
      assay.tables(spec).ifPresentOrElse(this::print, () -> print(assay.describe(spec)));
    }
    return Main.DONE;
  }
}
