package dev.assay.destination;

import dev.assay.connector.Change;
import dev.assay.connector.StoredTable;
import java.io.IOException;
import java.nio.file.Path;

/** A file of one format, as the table that it holds. */
interface StoredFile extends StoredTable {
  /** Writes the file as it is after an edit. The rows that the edit leaves alone are copied. */
  void edit(Change.Edit edit, Path draft) throws IOException;
}
