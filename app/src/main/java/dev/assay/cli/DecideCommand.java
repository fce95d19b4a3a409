package dev.assay.cli;

import dev.assay.Assay;
import dev.assay.check.Decision;
import dev.assay.error.Place;
import dev.assay.interactive.Expressions;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Record what the data's owner said about a finding.",
    description =
        "%nAccepted rows stop failing and stay visible. The file keeps its comments and layout.%n")
final class DecideCommand extends AssayCommand {
  @Parameters(index = "0", paramLabel = "FILE", description = "The checks file.")
  String file = "";

  @Parameters(
      index = "1",
      paramLabel = "FINDING",
      description = "Its id, such as out_of_range:qty.")
  String finding = "";

  @Option(names = "--why", required = true, paramLabel = "TEXT", description = "The explanation.")
  String why = "";

  @Option(
      names = "--accept",
      paramLabel = "EXPR",
      description = "The rows that it covers; by default, all.")
  @Nullable String accept;

  @Option(names = "--by", paramLabel = "WHO", description = "Who said so.")
  @Nullable String by;

  @Option(names = "--date", paramLabel = "DATE", description = "When; by default, today.")
  @Nullable String date;

  @Option(names = "--until", paramLabel = "DATE", description = "The last day on which it holds.")
  @Nullable String until;

  @Override
  int run(Assay assay) {
    LocalDate day = date == null ? assay.today() : Decision.day(date);
    assay.decide(
        path(file),
        new Decision(
            finding,
            why,
            Optional.ofNullable(by),
            Optional.of(day),
            Optional.ofNullable(accept)
                .map(text -> Expressions.parse(text, Place.startOf("--accept"))),
            Optional.ofNullable(until).map(Decision::day)));
    notice(
        (dryRun ? "Would record" : "Recorded")
            + " the decision on "
            + finding
            + " in "
            + file
            + ".");
    return Main.DONE;
  }
}
