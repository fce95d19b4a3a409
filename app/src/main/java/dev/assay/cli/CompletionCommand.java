package dev.assay.cli;

import dev.assay.Assay;
import dev.assay.error.AssayException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    header = "Print a completion script for bash and zsh.",
    description = "%nUse it with: source <(assay completion)%n")
final class CompletionCommand extends AssayCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "SHELL",
      description = "bash or zsh; one script serves both.")
  String shell = "bash";

  @Override
  int run(Assay assay) {
    if (!List.of("bash", "zsh").contains(shell)) {
      throw new AssayException("There is completion for bash and zsh only.");
    }
    emit(picocli.AutoComplete.bash("assay", Main.commandLine(terminal())));
    return Main.DONE;
  }
}
