package dev.assay.cli;

import dev.assay.Assay;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    header = "Turn a BigQuery data preparation into a recipe.",
    description =
        "%nIt reads .dp.sqlx and .dp.yaml files, and prints the recipe unless -o names a file.%n")
final class ImportCommand extends AssayCommand {
  @Parameters(paramLabel = "FILE", description = "A .dp.sqlx or .dp.yaml file.")
  String file = "";

  @Override
  List<String> formats() {
    return List.of("text", "yaml", "yml");
  }

  @Override
  int run(Assay assay) {
    emit(assay.importRecipe(path(file)));
    return Main.DONE;
  }
}
