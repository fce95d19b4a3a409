package dev.assay.destination;

import dev.assay.error.AssayException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The kinds of file that rows can be written to. */
public enum ExportFormat {
  CSV("csv"),
  TSV("tsv"),
  PARQUET("parquet"),
  JSON("json"),
  JSON_LINES("jsonl", "ndjson"),
  XLSX("xlsx"),
  MARKDOWN("md", "markdown");

  @SuppressWarnings("ImmutableEnumChecker") // List.of cannot be changed.
  private final List<String> endings;

  ExportFormat(String... endings) {
    this.endings = List.of(endings);
  }

  /** The format with this name or file ending. */
  public static Optional<ExportFormat> named(String name) {
    String wanted = name.toLowerCase(Locale.ROOT);
    return Arrays.stream(values()).filter(format -> format.endings.contains(wanted)).findFirst();
  }

  /** The format that a file's ending names. */
  public static ExportFormat of(Path file) {
    return ofEnding(String.valueOf(file.getFileName()))
        .orElseThrow(
            () ->
                new AssayException(
                    "The ending of "
                        + file
                        + " names no format that rows can be written in."
                        + " Use .csv, .tsv, .parquet, .json, .jsonl, .xlsx or .md."));
  }

  /** Whether a name ends as a file of rows does, and so is no name for a table. */
  public static boolean endsLikeData(String name) {
    return ofEnding(name).filter(format -> format != MARKDOWN).isPresent();
  }

  public static Optional<ExportFormat> ofEnding(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 ? Optional.empty() : named(name.substring(dot + 1));
  }

  public String ending() {
    return endings.get(0);
  }
}
