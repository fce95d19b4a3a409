package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.assay.Assay;
import dev.assay.error.AssayException;
import dev.assay.error.Names;
import dev.assay.source.SourceSpec;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/** Runs one command, and turns every failure into one message and an exit status. */
public final class Main {
  static final int DONE = 0;
  static final int NOT_FIT = 1;
  static final int FAILED = 2;

  /** Each is the class of its name. Only the one that runs is loaded. */
  private static final List<String> COMMANDS =
      List.of(
          "profile",
          "check",
          "run",
          "compile",
          "build",
          "lineage",
          "import",
          "sql",
          "gaps",
          "suggest",
          "fill",
          "ask",
          "decide",
          "compare",
          "history",
          "init",
          "tables",
          "schedule",
          "studio",
          "completion");

  private static final Set<String> QUERYING =
      Set.of(
          "profile", "check", "run", "compile", "lineage", "sql", "gaps", "suggest", "fill", "ask",
          "compare");

  private Main() {}

  public static void main(String[] arguments) {
    if (arguments.length > 1 && QUERYING.contains(arguments[0])) {
      Assay.preload();
    }
    // Without these, picocli searches every jar for classes that are not needed.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
    int status = run(Terminal.ofProcess(), arguments);
    // Spark stops in a shutdown hook. Otherwise every file is closed, and halting skips unloading
    // the engine.
    if (System.getenv(SparkSubmit.INSIDE) != null) {
      System.exit(status);
    }
    Runtime.getRuntime().halt(status);
  }

  public static int run(Terminal terminal, String... arguments) {
    CommandLine line =
        commandLine(
            terminal,
            arguments.length > 0 && COMMANDS.contains(arguments[0])
                ? List.of(arguments[0])
                : COMMANDS);
    try {
      CommandLine.ParseResult parsed = line.parseArgs(arguments);
      if (CommandLine.printHelpIfRequested(parsed)) {
        return DONE;
      }
      List<CommandLine> path = parsed.asCommandLineList();
      CommandLine chosen = path.get(path.size() - 1);
      if (chosen.getCommand() instanceof AssayCommand command) {
        return SparkSubmit.isNeeded(command, terminal)
            ? SparkSubmit.run(command, terminal, arguments)
            : command.execute(terminal);
      }
      chosen.usage(line.getErr());
      return FAILED;
    } catch (ParameterException e) {
      terminal.error(usageProblem(e));
      return FAILED;

    } catch (AssayException e) {
      terminal.error(e.getMessage());
      return FAILED;
    } catch (UncheckedIOException e) {
      return ofOutput(terminal, e);
    } catch (InvalidPathException e) {
      terminal.error("That is not a path here: " + e.getReason() + ".");
      return FAILED;
    } catch (OutOfMemoryError e) {
      terminal.error(
          "The job needs more memory than it may use. Raise --memory, or narrow the job.");
      return FAILED;
    } catch (RuntimeException | StackOverflowError | LinkageError e) {
      terminal.error(
          "Assay has a fault of its own: "
              + e
              + ". Please report it, with the details that ASSAY_DEBUG=1 prints.");
      if (System.getenv("ASSAY_DEBUG") != null) {
        e.printStackTrace(terminal.err());
      }
      return FAILED;
    }
  }

  static CommandLine commandLine(Terminal terminal) {
    return commandLine(terminal, COMMANDS);
  }

  private static CommandLine commandLine(Terminal terminal, List<String> commands) {
    CommandSpec root =
        CommandSpec.create()
            .name("assay")
            .version(
                "Assay "
                    + requireNonNullElse(
                        Main.class.getPackage().getImplementationVersion(), "from source"));
    if (commands.size() > 1) {
      root.mixinStandardHelpOptions(true)
          .usageMessage()
          .description("Profiles a table, says whether it is fit for a purpose, and cleans it.")
          .footer(
              "%nStart with: assay profile FILE%nExit status: 0 done, and fit; 1 not fit, or stopped by a check; 2 anything else.");
    }
    CommandLine line = new CommandLine(root);
    for (String name : commands) {
      try {
        line.addSubcommand(
            name,
            Class.forName(
                    "dev.assay.cli."
                        + Character.toUpperCase(name.charAt(0))
                        + name.substring(1)
                        + "Command")
                .getDeclaredConstructor()
                .newInstance());
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
    return line.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(Math.max(80, Math.min(110, terminal.width())))
        .setOut(new PrintWriter(terminal.out(), true, UTF_8))
        .setErr(new PrintWriter(terminal.err(), true, UTF_8));
  }

  private static String usageProblem(ParameterException failure) {
    CommandSpec command = failure.getCommandLine().getCommandSpec();
    String problem = failure.getMessage() + ".";
    if (failure instanceof CommandLine.UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      // An address is shown without its password.
      String word = SourceSpec.of(unmatched.getUnmatched().get(0)).location();
      problem =
          word.startsWith("-")
              ? "There is no option "
                  + word
                  + "."
                  + Names.didYouMean(word, command.optionsMap().keySet())
              : command.subcommands().isEmpty()
                  ? "'"
                      + word
                      + "' is one argument too many. Put a pattern such as '*.csv' in quotes."
                  : "There is no command "
                      + word
                      + "."
                      + Names.didYouMean(word, command.subcommands().keySet());
    }
    return problem + " See " + command.qualifiedName() + " --help.";
  }

  /** A reader that has seen enough, such as head, ends the command quietly. */
  private static int ofOutput(Terminal terminal, UncheckedIOException failure) {
    String reason = String.valueOf(requireNonNull(failure.getCause()).getMessage());
    if (reason.contains("Broken pipe") || reason.contains("pipe is being closed")) {
      return DONE;
    }
    terminal.error(
        "Cannot read or write: " + reason + ". Check the path, and that the disk has room.");
    return FAILED;
  }
}
