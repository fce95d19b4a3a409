package dev.assay.workspace;

import dev.assay.report.Json;
import dev.assay.sql.tree.Ddl;
import java.time.Instant;
import java.util.Optional;

/**
 * A named table, view or external table.
 *
 * @param definition its file, query or source, as docs/workspace.md describes
 */
public record StoredRelation(
    String name, Ddl.Kind kind, Json definition, Optional<Instant> expires) {
  /** Whether it holds rows of its own. */
  public boolean isTable() {
    return kind == Ddl.Kind.TABLE || kind == Ddl.Kind.SNAPSHOT_TABLE;
  }

  public StoredRelation with(Json other) {
    return new StoredRelation(name, kind, other, expires);
  }
}
