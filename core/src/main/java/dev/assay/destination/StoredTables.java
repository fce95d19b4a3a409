package dev.assay.destination;

import dev.assay.job.Job;
import dev.assay.report.Json;
import dev.assay.sql.tree.Query;
import java.nio.file.Path;

/** Writes the rows of a workspace table. */
public final class StoredTables {
  private StoredTables() {}

  /**
   * Writes a new file, which nobody sees until a relation with the returned definition is stored.
   */
  public static Json write(Job job, Query query) {
    Path file = job.folder().requireWorkspace().relations().newFile();
    Exports.write(job, query, file, ExportFormat.PARQUET);
    return Json.object().put("file", String.valueOf(file.getFileName()));
  }
}
