package dev.assay.cli;

import dev.assay.Assay;
import dev.assay.check.CheckOptions;
import dev.assay.check.Verdict;
import dev.assay.session.Settings;
import java.util.List;
import java.util.Optional;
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
  @Parameters(paramLabel = "FILE", description = "The checks file or contract.")
  String file = "";

  @Option(
      names = "--source",
      paramLabel = "SOURCE",
      description = "Check this source instead of the file's own.")
  @Nullable String source;

  @Option(
      names = "--failing-rows",
      paramLabel = "FILE",
      description = "Write every failing row, with its place and reasons.")
  @Nullable String failingRows;

  @Option(
      names = "--reason",
      paramLabel = "ID",
      description =
          "Write only this reason's rows to --failing-rows, or its faults if it has no rows.")
  @Nullable String reason;

  @Option(
      names = "--table",
      paramLabel = "NAME",
      description = "The table of an ODCS contract that has several.")
  @Nullable String table;

  @Mixin SourceOptions reading = new SourceOptions();

  @Mixin ParameterOptions parameters = new ParameterOptions();

  @Mixin MonitoringOptions monitoring = new MonitoringOptions();

  @Override
  void configure(Settings settings) {
    parameters.applyTo(settings);
    monitoring.applyTo(settings);
  }

  @Override
  List<String> formats() {
    return List.of("text", "json", "markdown", "html", "junit");
  }

  @Override
  int run(Assay assay) {
    Verdict verdict =
        assay.check(
            path(file),
            new CheckOptions(
                reading.ofOptional(assay, source),
                Optional.ofNullable(table),
                optionalPath(failingRows),
                Optional.ofNullable(reason)));
    if (format().equals("junit")) {
      emit(showPersonal ? verdict.junitUnmasked() : verdict.junit());
    } else {
      print(verdict);
    }
    verdict.rules().stream()
        .filter(rule -> rule.status() == Verdict.Status.BROKEN)
        .findFirst()
        .ifPresent(
            rule ->
                terminal()
                    .error(
                        "The rule "
                            + rule.id()
                            + " could not run: "
                            + assay.withoutSecrets(rule.message())));
    return verdict.isBroken() ? Main.FAILED : verdict.isFit() ? Main.DONE : Main.NOT_FIT;
  }
}
