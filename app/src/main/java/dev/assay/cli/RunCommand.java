package dev.assay.cli;

import dev.assay.Assay;
import dev.assay.destination.ExportFormat;
import dev.assay.recipe.RunOptions;
import dev.assay.session.Settings;
import dev.assay.source.SourceSpec;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Clean a table with a recipe, and write its destination.",
    description =
        "%nThe destination changes in one step, after the result has passed its checks, or not at all.%n")
final class RunCommand extends AssayCommand {
  @Parameters(paramLabel = "FILE", description = "The recipe.")
  String file = "";

  @Option(
      names = "--source",
      paramLabel = "SOURCE",
      description = "Clean this source instead of the file's own.")
  @Nullable String source;

  @Option(
      names = "--preview",
      arity = "0..1",
      paramLabel = "STEP",
      parameterConsumer = OptionalNumber.class,
      description = "Show a step's result on a sample, and write nothing.")
  @Nullable String preview;

  @Option(names = "--by", paramLabel = "COL", description = "Break the counts down by this column.")
  @Nullable String by;

  @Option(names = "--append-again", description = "Append rows that the destination has already.")
  boolean appendAgain;

  @Mixin SourceOptions reading = new SourceOptions();

  @Mixin ParameterOptions parameters = new ParameterOptions();

  @Mixin MonitoringOptions monitoring = new MonitoringOptions();

  @Override
  void configure(Settings settings) {
    parameters.applyTo(settings);
    monitoring.applyTo(settings);
  }

  /** Takes the next argument only if it is a number, so that the file can follow --preview. */
  static final class OptionalNumber implements CommandLine.IParameterConsumer {
    @Override
    public void consumeParameters(
        java.util.Stack<String> arguments,
        CommandLine.Model.ArgSpec option,
        CommandLine.Model.CommandSpec command) {
      option.setValue(
          !arguments.isEmpty() && arguments.peek().matches("\\d{1,6}") ? arguments.pop() : "");
    }
  }

  /** JSON and Markdown are formats of the report. */
  @Override
  boolean writesRows() {
    return output != null
        && preview == null
        && ExportFormat.ofEnding(output)
            .filter(format -> format != ExportFormat.JSON && format != ExportFormat.MARKDOWN)
            .isPresent();
  }

  @Override
  int run(Assay assay) {
    Optional<SourceSpec> other = reading.ofOptional(assay, source);
    print(
        preview != null
            ? assay.preview(
                path(file),
                other,
                preview.isEmpty() ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(preview)))
            : assay.run(
                path(file),
                new RunOptions(
                    other,
                    optionalPath(output).filter(found -> writesRows()),
                    Optional.ofNullable(by),
                    appendAgain)));
    return Main.DONE;
  }
}
