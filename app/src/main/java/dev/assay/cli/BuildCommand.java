package dev.assay.cli;

import dev.assay.Assay;
import dev.assay.project.BuildOptions;
import dev.assay.project.BuildResult;
import dev.assay.session.Settings;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Run a folder's recipes, checks and SQL files, each after what it reads.",
    description =
        "%nThe whole project is checked first. What fails, or is not fit, holds back what depends on it. In a workspace, what is unchanged is left alone.%n")
final class BuildCommand extends AssayCommand {
  @Parameters(paramLabel = "DIR", arity = "0..1", description = "The project's folder (this one).")
  String folder = "";

  @Option(
      names = "--select",
      split = ",",
      paramLabel = "NAME[+]",
      description = "Only this file or table. NAME+ adds what follows it, and +NAME what it needs.")
  List<String> select = new ArrayList<>();

  @Option(names = "--all", description = "Build what is unchanged too.")
  boolean all;

  @Option(names = "--notify", description = "Send each file's alerts, if its state has changed.")
  boolean notifies;

  @Mixin ParameterOptions parameters = new ParameterOptions();

  @Override
  void configure(Settings settings) {
    parameters.applyTo(settings.directory(path(folder)));
    if (notifies) {
      settings.notifying();
    }
  }

  @Override
  List<String> formats() {
    return List.of("text", "json", "markdown", "html", "junit");
  }

  @Override
  int run(Assay assay) {
    BuildResult result = assay.build(path(folder), new BuildOptions(select, all, this::show));
    if (format().equals("junit")) {
      emit(result.junit());
    } else {
      print(result);
    }
    if (output != null) {
      notice(result.summary() + ".");
    }
    return result.wentWell() ? Main.DONE : result.hasErrors() ? Main.FAILED : Main.NOT_FIT;
  }

  private void show(BuildOptions.Advance advance) {
    BuildResult.NodeResult ended = advance.ended();
    if (terminal().interactive() && ended.status() != BuildResult.Status.UNCHANGED) {
      notice(
          "%s/%s %s: %s"
              .formatted(
                  advance.done(), advance.total(), ended.node().file(), ended.status().label()));
    }
  }
}
