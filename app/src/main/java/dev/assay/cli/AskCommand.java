package dev.assay.cli;

import dev.assay.Assay;
import dev.assay.model.Models;
import dev.assay.suggest.Asker;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Turn a request in words into a previewed step.",
    description =
        "%nUses the model that ASSAY_MODEL, ASSAY_MODEL_URL and ASSAY_MODEL_KEY name, and without one the built-in transformations.%n")
final class AskCommand extends AssayCommand {
  @Parameters(
      index = "0",
      paramLabel = "SOURCE",
      description = "A file, folder, glob, address or table.")
  String source = "";

  @Parameters(index = "1", paramLabel = "WORDS", description = "The request, in quotes.")
  String words = "";

  @Option(
      names = "--column",
      paramLabel = "NAME",
      description = "The column that the words are about.")
  @Nullable String column;

  @Option(names = "--share-values", description = "Let the model see a few values of each column.")
  boolean sharesValues;

  @Mixin SourceOptions reading = new SourceOptions();

  @Override
  int run(Assay assay) {
    print(
        assay.ask(
            reading.of(assay, source),
            new Asker.Request(
                words,
                Optional.ofNullable(column),
                dryRun ? Optional.empty() : Models.of(terminal().environment()),
                sharesValues)));
    return Main.DONE;
  }
}
