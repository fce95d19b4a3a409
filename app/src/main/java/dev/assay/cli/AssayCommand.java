package dev.assay.cli;

import static java.util.Objects.requireNonNull;

import dev.assay.Assay;
import dev.assay.destination.RunStopped;
import dev.assay.error.AssayException;
import dev.assay.report.Document;
import dev.assay.report.Figures;
import dev.assay.report.Json;
import dev.assay.report.MarkdownRenderer;
import dev.assay.report.Report;
import dev.assay.report.TextRenderer;
import dev.assay.session.DryRun;
import dev.assay.session.Settings;
import dev.assay.source.SourceSpec;
import dev.assay.studio.ReportPage;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that every command shares, and the showing of its result. */
@Command(sortOptions = false, abbreviateSynopsis = true)
abstract class AssayCommand {
  private static final long LEAST_MEMORY = 256L << 20;

  @Option(
      names = "--format",
      order = 100,
      paramLabel = "FORMAT",
      description = "One of the formats below.")
  @Nullable String format;

  @Option(
      names = {"-o", "--output"},
      order = 101,
      paramLabel = "FILE",
      description = "Write to a file, in the format of its ending.")
  @Nullable String output;

  @Option(
      names = "--dry-run",
      order = 103,
      description = "Validate, and report the columns read and the bytes billed.")
  boolean dryRun;

  @Option(
      names = "--memory",
      order = 105,
      paramLabel = "SIZE",
      description = "The most memory for the process; the rest spills to disk.")
  @Nullable String memory;

  @Option(
      names = "--workspace",
      order = 106,
      paramLabel = "DIR",
      description = "Use this folder's workspace.")
  @Nullable String workspace;

  @Option(
      names = {"-q", "--quiet"},
      order = 107,
      description = "Show no notices and no progress.")
  boolean quiet;

  @Option(
      names = "--show-personal",
      order = 108,
      description = "In HTML, Markdown and JUnit, show personal values and free text.")
  boolean showPersonal;

  @Option(
      names = {"-h", "--help"},
      order = 120,
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Mixin EngineOptions engine = new EngineOptions();

  private @Nullable Terminal terminal;
  private @Nullable Assay assay;
  private @Nullable Progress progress;

  /** Does the command's work, and gives its exit status. */
  abstract int run(Assay assay);

  /** The formats that its result can take. */
  List<String> formats() {
    return List.of("text", "json", "markdown", "html");
  }

  @Spec
  void listFormats(CommandSpec spec) {
    spec.usageMessage().footer("%nFormats: " + String.join(", ", formats()) + ".");
  }

  /** Whether -o takes rows that the command makes, rather than its report. */
  boolean writesRows() {
    return false;
  }

  /** Adds what the command's own options say. */
  void configure(Settings settings) {}

  /** Whether it runs until it is stopped, and so has no progress to show. */
  boolean isService() {
    return false;
  }

  final int execute(Terminal on) {
    terminal = on;
    requireKnownFormat();
    try (Assay opened = Assay.open(settings())) {
      assay = opened;
      Thread cancel = new Thread(opened::cancel);
      Runtime.getRuntime().addShutdownHook(cancel);
      progress =
          on.interactive() && !quiet && !isService() ? new Progress(on, opened::progress) : null;
      try {
        return run(opened);
      } catch (DryRun e) {
        stopProgress();
        on.print(render(e.cost(), format().equals("json") ? "json" : "text", true));
        return Main.DONE;
      } catch (AssayException e) {
        stopProgress();
        on.error(e.lines().get(0));
        e.lines().stream().skip(1).forEach(on::notice);
        return e instanceof RunStopped ? Main.NOT_FIT : Main.FAILED;
      } finally {
        stopProgress();
        opened
            .bytesBilled()
            .ifPresent(bytes -> notice("BigQuery billed " + Figures.bytes(bytes) + "."));
        release(cancel);
      }
    }
  }

  private void requireKnownFormat() {
    if (!formats().contains(format())) {
      throw new AssayException(
          (format == null
                  ? "The ending of " + output + " names no format of this command"
                  : "This command has no format '" + format + "'")
              + ". It has "
              + Figures.list(formats())
              + ".");
    }
    if (output != null && output.matches("(?i).*\\.ya?ml") && !formats().contains("yaml")) {
      throw new AssayException(
          output + " is named like a recipe or checks file. Write the result somewhere else.");
    }
  }

  private static void release(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      /* Ctrl-C is ending the process. */
    }
  }

  final Settings settings() {
    Settings settings =
        new Settings()
            .directory(terminal().directory())
            .standardInput(terminal().in())
            .environment(terminal().environment())
            .notices(this::notice)
            .warnings(terminal()::error);
    if (dryRun) {
      settings.dryRun();
    }

    if (memory != null && Sizes.parse("--memory", memory) < LEAST_MEMORY) {
      throw new AssayException("--memory must be 256MB or more.");
    }
    if (memory != null) {
      settings.memory(Sizes.parse("--memory", memory));
    }
    if (workspace != null) {
      settings.workspace(path(workspace));
    }
    engine.applyTo(settings);
    configure(settings);
    return settings;
  }

  final Terminal terminal() {
    return requireNonNull(terminal);
  }

  final Path path(String text) {
    SourceSpec place = SourceSpec.of(text);
    if (place.isAddress()) {
      throw new AssayException(
          place
              + " is an address, and a file of this machine is needed here. To write to a database or bucket, make it a recipe's destination.");
    }
    return terminal().directory().resolve(text);
  }

  final Optional<Path> optionalPath(@Nullable String text) {
    return Optional.ofNullable(text).map(this::path);
  }

  final String format() {
    String named =
        format != null
            ? format
            : output == null || writesRows()
                ? "text"
                : output.substring(output.lastIndexOf('.') + 1);
    return switch (named.toLowerCase(Locale.ROOT)) {
      case "txt", "table", "sql", "sqlx" -> "text";
      case "md" -> "markdown";
      case "htm" -> "html";
      case "xml" -> "junit";
      default -> named.toLowerCase(Locale.ROOT);
    };
  }

  final void notice(String sentence) {
    if (!quiet) {
      terminal().notice(sentence);
    }
  }

  final void stopProgress() {
    if (progress != null) {
      progress.close();
    }
  }

  final void print(Report report) {
    emit(render(report, format(), output == null || writesRows()));
  }

  /** Sends text to standard output, or to the file of -o. */
  final void emit(String result) {
    String text = requireNonNull(assay).withoutSecrets(result);
    stopProgress();
    if (output == null || writesRows()) {
      terminal().print(text);
      return;
    }
    requireNonNull(assay).write(path(output), text);
    notice("Wrote " + output + ".");
  }

  final String text(Document document) {
    return new TextRenderer(terminal().width(), terminal().colour()).render(document);
  }

  private String render(Report report, String as, boolean onTerminal) {
    return switch (as) {
      case "json" -> {
        Json json = report.json();
        if (json.isObject() && !dryRun) {
          requireNonNull(assay).bytesBilled().ifPresent(bytes -> json.put("bytes_billed", bytes));
        }
        yield json.pretty() + "\n";
      }
      case "markdown" ->
          new MarkdownRenderer().render((showPersonal ? report : Assay.masked(report)).document());
      case "html" ->
          ReportPage.of(
              report, showPersonal ? ReportPage.Personal.SHOWN : ReportPage.Personal.MASKED);
      default -> {
        Document page = requireNonNull(assay).withoutSecrets(report.document());
        yield onTerminal ? text(page) : page.toString();
      }
    };
  }
}
