package dev.assay.source;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.EngineException;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Opens local files. */
public final class Sources {
  private final Locations locations;
  private final Scratch scratch;
  private final Supplier<DuckDbEngine> engine;

  public Sources(Locations locations, Scratch scratch, Supplier<DuckDbEngine> engine) {
    this.locations = locations;
    this.scratch = scratch;
    this.engine = engine;
  }

  public Source open(SourceSpec spec) {
    List<String> notices = new ArrayList<>();
    try {
      Map<InputFile, InputFile.Format> files = new LinkedHashMap<>();
      for (InputFile file : locations.find(spec, notices)) {
        files.put(file, file.format());
      }
      Map<InputFile.Format, String> examples = new TreeMap<>();
      files.forEach(
          (file, format) -> {
            if (file.bytes() > 0) {
              examples.putIfAbsent(
                  format == InputFile.Format.XLSX ? InputFile.Format.DELIMITED : format,
                  file.name());
            }
          });
      if (examples.size() > 1) {
        throw new AssayException(
            spec.location()
                + " holds files of different formats, such as "
                + Figures.list(List.copyOf(examples.values()))
                + ". Choose one kind with a pattern such as *.csv.");
      }
      if (!examples.containsKey(InputFile.Format.PARQUET)) {
        return new TextSource(spec, files, scratch, notices);
      }
      files.keySet().stream()
          .filter(file -> file.bytes() == 0)
          .forEach(file -> notices.add(file.name() + " is empty."));
      return ParquetFiles.read(
          spec,
          files.keySet().stream().filter(file -> file.bytes() > 0).toList(),
          engine.get(),
          notices);
    } catch (IOException e) {
      throw unreadable(spec.location(), e);
    } catch (UncheckedIOException e) {
      throw unreadable(spec.location(), requireNonNull(e.getCause()));
    }
  }

  /** Whether a scan failed on something that {@link Source#verify} may account for. */
  public static boolean isReadingFailure(EngineException failure) {
    String message = failure.engineMessage();
    return message.contains(TextRelation.UNTIDY)
        || message.contains("CSV")
        || message.contains("Invalid unicode");
  }

  static AssayException unreadable(String name, IOException cause) {
    String reason =
        cause instanceof AccessDeniedException
            ? "permission denied for " + cause.getMessage()
            : cause instanceof java.io.EOFException || cause instanceof java.util.zip.ZipException
                ? "the archive is damaged or was cut short"
                : cause instanceof NoSuchFileException
                    ? cause.getMessage() + " has gone"
                    : cause instanceof CharacterCodingException
                        ? "its text is in more than one encoding"
                        : String.valueOf(cause.getMessage());
    return new AssayException(
        "Cannot read "
            + name
            + ": "
            + reason
            + ". Check the file, and that the temporary folder has room.",
        cause);
  }
}
