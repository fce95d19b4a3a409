package dev.assay.destination;

import dev.assay.report.Json;
import dev.assay.session.Session;
import dev.assay.sql.tree.Query;
import java.nio.file.Path;

/** Writes the rows of a workspace table. */
public final class StoredTables {
  private StoredTables() {}

  /**
   * Writes a new file, which nobody sees until a relation with the returned definition is stored.
   */
  public static Json write(Session session, Query query) {
    Path file = session.requireWorkspace().relations().newFile();
    Exports.write(session, query, file, ExportFormat.PARQUET);
    return Json.object().put("file", String.valueOf(file.getFileName()));
  }
}
