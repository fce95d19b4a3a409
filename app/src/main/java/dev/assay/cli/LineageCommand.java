package dev.assay.cli;

import dev.assay.Assay;
import dev.assay.project.ProjectLineage;
import dev.assay.session.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(header = "Which sources feed each column of a project, and what a column touches.")
final class LineageCommand extends AssayCommand {
  @Parameters(paramLabel = "DIR", arity = "0..1", description = "The project's folder (this one).")
  String folder = "";

  @Option(
      names = "--of",
      paramLabel = "NAME",
      description = "Only around this table, column, measure or TABLE:COLUMN.")
  @Nullable String name;

  @Mixin ParameterOptions parameters = new ParameterOptions();

  @Override
  void configure(Settings settings) {
    parameters.applyTo(settings.directory(path(folder)));
  }

  @Override
  int run(Assay assay) {
    ProjectLineage lineage = assay.lineage(path(folder));
    print(name == null ? lineage : lineage.around(name));
    return Main.DONE;
  }
}
