package dev.assay.cli;

import dev.assay.Assay;
import picocli.CommandLine.Command;

@Command(name = "studio")
final class StudioCommand extends AssayCommand {
  @Override
  int run(Assay assay) {
    return 0;
  }
}
