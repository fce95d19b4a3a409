package dev.assay.cli;

import static java.util.Objects.requireNonNullElse;

import dev.assay.Assay;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(header = "Make a workspace, for tables, views, schedules and history.")
final class InitCommand extends AssayCommand {
  @Parameters(arity = "0..1", paramLabel = "DIR", description = "The folder (this one).")
  @Nullable String folder;

  @Override
  int run(Assay assay) {
    if (!dryRun) {
      Path made = assay.init(path(requireNonNullElse(folder, requireNonNullElse(workspace, ""))));
      notice("The workspace is " + made + ".");
    }
    return Main.DONE;
  }
}
