package dev.assay.cli;

import static java.util.Objects.requireNonNullElse;

import dev.assay.Assay;
import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.series.Spans;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(header = "Saved runs, and columns and rules over time.")
final class HistoryCommand extends AssayCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "NAME",
      description = "A source, a YAML file, a column or a rule.")
  @Nullable String name;

  @Option(
      names = {"--column", "--rule"},
      paramLabel = "NAME",
      description = "Follow only this column or rule.")
  @Nullable String subject;

  @Option(
      names = "--run",
      paramLabel = "ID",
      description = "Print one saved result whole, as JSON.")
  @Nullable Long run;

  @Option(names = "--prune", description = "Delete runs, by --keep, --older-than or both.")
  boolean prune;

  @Option(names = "--keep", paramLabel = "N", description = "Spare the latest N of each name.")
  @Nullable Integer keep;

  @Option(
      names = "--older-than",
      paramLabel = "SPAN",
      description = "Delete only those older than this, such as 90d.")
  @Nullable String olderThan;

  @Override
  int run(Assay assay) {
    if (prune != (keep != null || olderThan != null)) {
      throw new AssayException("To delete runs, give --prune with --keep or --older-than.");
    }
    if (prune && !dryRun) {
      notice(
          "Deleted "
              + Figures.count(
                  assay
                      .savedRuns()
                      .prune(
                          Optional.ofNullable(name),
                          Optional.ofNullable(olderThan).map(Spans::parse),
                          requireNonNullElse(keep, 0)),
                  "run")
              + ".");
    } else if (run != null) {
      emit(assay.savedRuns().find(run).result().pretty() + "\n");
    } else {
      print(assay.history(Optional.ofNullable(name), Optional.ofNullable(subject)));
    }
    return Main.DONE;
  }
}
