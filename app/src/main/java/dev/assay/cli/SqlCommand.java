package dev.assay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.Assay;
import dev.assay.destination.ExportFormat;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.session.Settings;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    header = "Run GoogleSQL on files, with BigQuery's answers.",
    description =
        "%nRuns a statement or a script, from the argument, a file or standard input, and prints the last query's result. Name a file in backticks, or give it a name with --table.%n")
final class SqlCommand extends AssayCommand {
  private static final int ROWS_SHOWN = 1000;
  private static final int MOST_BYTES = 4 << 20;

  @Parameters(
      arity = "0..1",
      paramLabel = "QUERY",
      description = "A statement or script; by default, standard input.")
  @Nullable String query;

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description = "Read the SQL from a file.")
  @Nullable String file;

  @Option(
      names = "--table",
      paramLabel = "NAME=SOURCE",
      description = "Let the SQL call a source by a name of one to three parts.")
  List<String> tables = new ArrayList<>();

  @Option(names = "--skip-damaged", description = "Go on without lines that cannot be read.")
  boolean skipDamaged;

  @Mixin SourceOptions reading = new SourceOptions();

  @Mixin ParameterOptions parameters = new ParameterOptions();

  @Override
  void configure(Settings settings) {
    parameters.applyTo(settings);
    if (skipDamaged) {
      settings.skippingDamaged();
    }
  }

  @Override
  List<String> formats() {
    return List.of("text", "json", "markdown", "csv", "tsv", "jsonl", "parquet", "xlsx");
  }

  @Override
  boolean writesRows() {
    return true;
  }

  @Override
  int run(Assay assay) {
    assay.readFilesWith(reading.of(assay, "").options());
    for (String table : tables) {
      int split = table.indexOf('=');
      if (split < 1) {
        throw new AssayException("--table takes NAME=SOURCE, such as payments=payments.csv.");
      }
      assay.table(
          table.substring(0, split).replace("`", ""),
          reading.of(assay, table.substring(split + 1)));
    }
    Place place = Place.startOf(file != null ? file : query != null ? "query" : "standard input");
    String script = script(assay);
    if (output != null) {
      assay.sql(script, place, path(output));
    } else if (format().equals("text")) {
      assay.firstRows(script, place, ROWS_SHOWN).ifPresent(rows -> emit(text(rows.document())));
    } else {
      stopProgress();
      assay.sql(
          script,
          place,
          new BufferedOutputStream(terminal().out(), 1 << 16),
          ExportFormat.named(format()).orElseThrow());
    }
    return Main.DONE;
  }

  private String script(Assay assay) {
    if (query != null && file != null) {
      throw new AssayException("Give a query or -f, not both.");
    }
    if (file != null && !file.equals("-")) {
      return assay.interactive().files().text(path(file));
    }
    if (query != null && !query.equals("-")) {
      return query;
    }
    try {
      return new String(terminal().in().readNBytes(MOST_BYTES), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
