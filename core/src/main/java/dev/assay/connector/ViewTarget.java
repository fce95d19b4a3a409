package dev.assay.connector;

import dev.assay.report.Json;
import dev.assay.sql.tree.Query;
import java.util.function.Supplier;

/** What a {@link Target} that can hold a view also implements. */
public interface ViewTarget {
  /**
   * Makes a view ready, from the one of its two forms that this place stores.
   *
   * @param query over the engine's own tables
   * @param definition as {@link StoredDefinitions} writes it
   */
  PendingCommit writeView(Supplier<Query> query, Supplier<Json> definition);
}
