package dev.assay.cli;

import dev.assay.Assay;
import dev.assay.check.Verdict;
import dev.assay.session.Settings;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Fit or not fit for one purpose, with reasons and money.",
    description =
        "%nFILE is a checks file, or with --source a Dataplex spec or an ODCS contract. The exit status is 0 when fit and 1 when not. --format junit suits CI.%n")
final class CheckCommand extends AssayCommand {
  @Parameters(paramLabel = "FILE")
  String file = "";

  @Option(names = "--source", description = "Check this source instead of the file's own.")
  @Nullable String source;

  @Option(
      names = "--failing-rows",
      paramLabel = "FILE",
      description = "Write every failing row, with its place and reasons.")
  @Nullable String failingRows;

  @Mixin SourceOptions reading = new SourceOptions();

  @Mixin ParameterOptions parameters = new ParameterOptions();

  @Override
  void configure(Settings settings) {
    parameters.applyTo(settings);
  }

  @Override
  List<String> formats() {
    return List.of("text", "json", "markdown", "html", "junit");
  }

  @Override
  int run(Assay assay) {
    Verdict verdict =
        assay.check(path(file), reading.ofOptional(assay, source), optionalPath(failingRows));
    if (format().equals("junit")) {
      emit(verdict.junit());
    } else {
      print(verdict);
    }
    verdict.rules().stream()
        .filter(rule -> rule.status() == Verdict.Status.BROKEN)
        .findFirst()
        .ifPresent(
            rule ->
                terminal().error("The rule " + rule.id() + " could not run: " + rule.message()));
    return verdict.isBroken() ? Main.FAILED : verdict.isFit() ? Main.DONE : Main.NOT_FIT;
  }
}
