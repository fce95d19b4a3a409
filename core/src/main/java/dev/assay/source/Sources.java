package dev.assay.source;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.EngineException;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.error.AssayException;
import dev.assay.report.Figures;
import dev.assay.source.file.Archives;
import dev.assay.source.file.FileChoice;
import dev.assay.source.file.InputFile;
import dev.assay.source.json.JsonFormat;
import dev.assay.source.text.TextFormat;
import dev.assay.source.text.TidyBody;
import dev.assay.source.text.TidyFiles;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.zip.ZipException;

/** Opens files as a source: finds them, names their format, and has that format read them. */
public final class Sources {
  /** Below this size, reading everything in Java costs less than a second try would. */
  private static final long ALWAYS_CHECKED = 1 << 20;

  private static final int MOST_FILES_SAMPLED = 40;

  private final Locations locations;
  private final Scratch scratch;
  private final Supplier<DuckDbEngine> engine;

  public Sources(Locations locations, Scratch scratch, Supplier<DuckDbEngine> engine) {
    this.locations = locations;
    this.scratch = scratch;
    this.engine = engine;
  }

  /** The local files of a location. */
  public Source open(SourceSpec spec) {
    FileChoice choice = new FileChoice();
    return reading(spec, () -> open(spec, locations.find(spec, choice), choice));
  }

  /** Files that were fetched from elsewhere, in order, by the names that they go by. */
  public Source openCopies(SourceSpec spec, Map<String, Path> files, FileChoice choice) {
    return reading(spec, () -> open(spec, files, choice));
  }

  private Source open(SourceSpec spec, Map<String, Path> found, FileChoice choice)
      throws IOException {
    Snapshot snapshot = Snapshot.of(found.values());
    try {
      Map<InputFile, Format> files = new LinkedHashMap<>();
      for (Map.Entry<String, Path> each : found.entrySet()) {
        for (InputFile file :
            Archives.unpack(InputFile.of(each.getKey(), each.getValue()), scratch, choice)) {
          files.put(file, Formats.of(file));
        }
      }
      List<String> notices = new ArrayList<>(choice.notice().stream().toList());
      Format format = sharedFormat(spec, files);
      if (format instanceof ColumnarFormat columnar) {
        return columnar(spec, columnar, List.copyOf(files.keySet()), snapshot, notices);
      }
      List<TextPart> parts =
          format instanceof JsonFormat json
              ? json.read(List.copyOf(files.keySet()), spec.options(), scratch)
              : grids(files, spec.options());
      return new TextSource(spec, parts, snapshot, scratch, notices);
    } catch (IOException | UncheckedIOException | AssayException e) {
      // A file that is being written looks damaged.
      snapshot.requireUnchanged();
      throw e;
    }
  }

  /** The format of the files that are not empty. Formats of rows and cells may be mixed. */
  private static Format sharedFormat(SourceSpec spec, Map<InputFile, Format> files) {
    Map<Class<?>, InputFile> examples = new LinkedHashMap<>();
    files.forEach(
        (file, format) -> {
          if (file.bytes() > 0) {
            examples.putIfAbsent(
                format instanceof GridFormat ? GridFormat.class : format.getClass(), file);
          }
        });
    if (examples.size() > 1) {
      throw new AssayException(
          spec.location()
              + " holds files of different formats, such as "
              + Figures.list(examples.values().stream().map(InputFile::name).toList())
              + ". Choose one kind with a pattern such as *.csv.");
    }
    return examples.values().stream().findFirst().map(files::get).orElseGet(TextFormat::new);
  }

  private List<TextPart> grids(Map<InputFile, Format> files, ReadOptions options)
      throws IOException {
    boolean large = files.keySet().stream().mapToLong(InputFile::bytes).sum() > ALWAYS_CHECKED;
    TidyFiles tidy = new TidyFiles(options);
    int stride = Math.max(1, files.size() / MOST_FILES_SAMPLED);
    List<InputFile> inputs = List.copyOf(files.keySet());
    IntToDoubleFunction share = i -> i % stride == 0 ? (double) stride / inputs.size() : 0;
    IntPredicate mayBeTidy = i -> large && files.get(inputs.get(i)) instanceof TextFormat;
    List<Optional<TextPart>> inPlace = tidy.parts(inputs, mayBeTidy, share);
    List<TextPart> parts = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      InputFile file = inputs.get(i);
      TextPart part = inPlace.get(i).orElse(null);
      if (part == null && mayBeTidy.test(i)) {
        part = TidyBody.part(file, options, scratch, share.applyAsDouble(i));
      }
      GridFormat format = (GridFormat) requireNonNull(files.get(file));
      parts.add(part == null ? format.read(file, options, scratch) : part);
    }
    return parts;
  }

  private Source columnar(
      SourceSpec spec,
      ColumnarFormat format,
      List<InputFile> files,
      Snapshot snapshot,
      List<String> notices)
      throws IOException {
    files.stream()
        .filter(file -> file.bytes() == 0)
        .forEach(file -> notices.add(file.name() + " is empty."));
    try {
      List<InputFile> parquet =
          format.asParquet(
              files.stream().filter(file -> file.bytes() > 0).toList(),
              scratch,
              engine.get(),
              notices);
      return ParquetFiles.read(spec, format.name(), parquet, snapshot, engine.get(), notices);
    } catch (EngineException e) {
      throw new AssayException(
          spec.location()
              + " is not sound "
              + format.name()
              + ", and may have been cut short: "
              + e.getMessage(),
          e);
    }
  }

  private interface Opening {
    Source open() throws IOException;
  }

  private static Source reading(SourceSpec spec, Opening opening) {
    try {
      return opening.open();
    } catch (IOException e) {
      throw unreadable(spec.location(), e);
    } catch (UncheckedIOException e) {
      throw unreadable(spec.location(), requireNonNull(e.getCause()));
    }
  }

  static AssayException unreadable(String name, IOException cause) {
    String reason = String.valueOf(cause.getMessage());
    if (cause instanceof AccessDeniedException) {
      reason = "permission denied for " + reason;
    } else if (cause instanceof NoSuchFileException) {
      reason += " has gone";
    } else if (cause instanceof EOFException || cause instanceof ZipException) {
      reason = "it is damaged or was cut short";
    }
    return new AssayException(
        "Cannot read "
            + name
            + ": "
            + reason
            + ". Check the file, and that the temporary folder has room.",
        cause);
  }
}
