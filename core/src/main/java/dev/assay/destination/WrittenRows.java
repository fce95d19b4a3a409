package dev.assay.destination;

import dev.assay.connector.FileTarget;
import dev.assay.connector.StoredTable;
import dev.assay.connector.Target;
import dev.assay.connector.TargetSpec;
import dev.assay.error.AssayException;
import dev.assay.job.Job;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Symbol;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Function;

/**
 * What a destination holds. A file of text is read in the one layout that Assay writes, since
 * detection could take its header for a row, repair a cell, or set a total aside.
 */
public final class WrittenRows {
  private static final Set<ExportFormat> READ_AS_SOURCES =
      Set.of(ExportFormat.PARQUET, ExportFormat.MARKDOWN);

  private WrittenRows() {}

  /** The query is for the job's engine, and holds only while the work lasts. */
  public static <T> T read(Job job, Destination destination, Function<Query, T> work) {
    if (destination.file().map(job.folder()::allow).filter(Files::notExists).isPresent()) {
      throw new AssayException(destination.name() + " has not been written yet.");
    }
    if (destination.target().kind() == TargetSpec.Kind.PATH) {
      // Only to look: an append would begin its copy of the file.
      Destination looked = Destination.replacing(destination.target(), destination.place());
      Target target = job.catalog().target(destination.target());
      if (target instanceof FileTarget file
          && !READ_AS_SOURCES.contains(ExportFormat.of(Path.of(file.fileName())))) {
        return ofFile(job, looked, file, work);
      }
      target.close();
    }
    return work.apply(
        Sql.query(
            "SELECT * FROM {0}",
            job.catalog().open(destination.target().place()).source().table()));
  }

  private static <T> T ofFile(
      Job job, Destination destination, FileTarget file, Function<Query, T> work) {
    try (FileTable table = new FileTable(job, destination, file)) {
      StoredTable stored =
          table
              .describe()
              .orElseThrow(() -> new AssayException(destination.name() + " holds no rows."));
      Query rows = Sql.query("SELECT * FROM {0} ORDER BY {1}", stored.rows(), Symbol.ROW.column());
      return job.engines().onEmbedded(() -> work.apply(rows));
    }
  }
}
