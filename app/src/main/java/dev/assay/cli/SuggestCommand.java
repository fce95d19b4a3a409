package dev.assay.cli;

import dev.assay.Assay;
import dev.assay.suggest.Suggester;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Propose cleaning steps, rules and join keys.",
    description = "%nEach step has been tried on the table. Nothing is applied.%n")
final class SuggestCommand extends AssayCommand {
  @Parameters(paramLabel = "SOURCE", description = "A file, folder, glob, address or table.")
  String source = "";

  @Option(names = "--recipe", paramLabel = "FILE", description = "Write a draft recipe.")
  @Nullable String recipe;

  @Option(names = "--checks", paramLabel = "FILE", description = "Write a draft checks file.")
  @Nullable String checks;

  @Option(
      names = "--join",
      paramLabel = "SOURCE",
      description = "Propose keys for joining this table.")
  @Nullable String join;

  @Mixin SourceOptions reading = new SourceOptions();

  @Override
  int run(Assay assay) {
    print(
        assay.suggest(
            reading.of(assay, source),
            new Suggester.Options(
                optionalPath(recipe),
                optionalPath(checks),
                Optional.ofNullable(join).map(assay::source))));
    return Main.DONE;
  }
}
