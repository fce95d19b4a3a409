package dev.assay.destination;

import dev.assay.connector.Change;
import dev.assay.connector.FileTarget;
import dev.assay.connector.PendingCommit;
import dev.assay.connector.StoredTable;
import dev.assay.connector.TableTarget;
import dev.assay.engine.EngineException;
import dev.assay.engine.Parallel;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.report.Text;
import dev.assay.sql.tree.Query;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A place that keeps bytes, as a table in the format that its name ends in. */
final class FileTable implements TableTarget {
  private final Job job;
  private final Destination destination;
  private final FileTarget target;
  private final ExportFormat format;
  private final List<CompletableFuture<?>> started = new ArrayList<>();
  private Optional<StoredFile> stored = Optional.empty();

  FileTable(Job job, Destination destination, FileTarget target) {
    this.job = job;
    this.destination = destination;
    this.target = target;
    format = ExportFormat.of(Path.of(target.fileName()));
  }

  @Override
  public DuckDbEngine engine() {
    return job.engines().embedded();
  }

  @Override
  public boolean keepsDefinition() {
    return false;
  }

  @Override
  public Optional<StoredTable> describe() {
    stored = target.current().flatMap(this::open);
    return stored.map(StoredTable.class::cast);
  }

  @Override
  public PendingCommit write(Change change) {
    return target.write(
        draft -> {
          if (change instanceof Change.Edit edit) {
            stored.orElseThrow().edit(edit, draft);
          } else {
            Change.Replace all = (Change.Replace) change;
            Exports.fill(all.engine(), engine(), all.rows(), draft, format, audience());
          }
        });
  }

  @Override
  public void close() {
    try (target) {
      started.forEach(work -> work.handle((result, failure) -> true).join());
    }
  }

  String name() {
    return destination.name();
  }

  Audience audience() {
    return destination.holdsRejects() ? Audience.PEOPLE : Audience.MACHINES;
  }

  /** Empty for a file that has no columns. */
  Optional<StoredFile> open(Path file) {
    try {
      return switch (format) {
        case PARQUET -> Optional.of(new StoredParquet(this, file));
        case CSV -> StoredCsv.open(this, file, ',');
        case TSV -> StoredCsv.open(this, file, '\t');
        case JSON -> StoredJson.open(this, file, StoredJson.Layout.ARRAY);
        case JSON_LINES -> StoredJson.open(this, file, StoredJson.Layout.LINES);
        case XLSX -> StoredSheet.open(this, file);
        case MARKDOWN -> throw cannotAdd("a Markdown file can only be replaced");
      };
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Writes rows of the embedded engine to a working file in this format. */
  Path export(Query rows) {
    Path file = workingFile(format.ending());
    try {
      Exports.fill(engine(), engine(), rows, file, format, audience());
      return file;
    } catch (IOException e) {
      throw unwritable(e);
    } catch (EngineException e) {
      throw e.failure() == EngineException.Failure.WRITE ? unwritable(e) : e;
    }
  }

  Path workingFile(String ending) {
    return job.session().scratch().file(ending);
  }

  /** Starts work beside the run. Closing waits for it, since it may use the draft. */
  <T> CompletableFuture<T> start(Supplier<T> work) {
    CompletableFuture<T> running = Parallel.start(work);
    started.add(running);
    return running;
  }

  /** The draft, if this is the stored file and all of it is sure to be copied there. */
  Optional<Path> draftToExtend(Path file) {
    return destination.mode() == Destination.Mode.APPEND
            && target.current().equals(Optional.of(file))
        ? Optional.of(target.draft())
        : Optional.empty();
  }

  AssayException misfit(Text difference) {
    return destination.misfit(difference, ColumnFit.CAST);
  }

  AssayException cannotAdd(String cause) {
    return new AssayException(
        destination.place(),
        "Cannot add to "
            + name()
            + ": "
            + cause
            + ". Write another file, or rebuild it in replace mode.");
  }

  AssayException unwritable(Exception cause) {
    return new AssayException(
        "Cannot write %s: its working copy failed (%s). Check TMPDIR and its free space."
            .formatted(name(), cause.getMessage()),
        cause);
  }

  AssayException unreadable(IOException cause) {
    return cannotAdd(
        cause instanceof CharacterCodingException
            ? "it is not UTF-8"
            : "it cannot be read (" + cause + ")");
  }
}
