package dev.assay.connector;

import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
import dev.assay.sql.tree.Query;
import java.util.List;
import java.util.Optional;

/**
 * One kind of place where tables are kept. A job makes its own connectors, calls them from one
 * thread, and gives a location to the first that serves it. A location need not be a local path.
 */
public interface Connector {
  /** Whether the location is of this kind. It reads no rows. */
  boolean serves(SourceSpec spec);

  /**
   * The table as it is now, in a form that the job's engine can scan; empty if there is none. It is
   * called only for a location that this connector serves.
   */
  Optional<Source> open(SourceSpec spec);

  /**
   * A text that changes whenever the table does, found without reading its rows; empty if there is
   * no telling.
   */
  Optional<String> version(SourceSpec spec);

  /** Whether what is written at a place would be read as part of a source that this serves. */
  default boolean covers(SourceSpec source, String place) {
    return false;
  }

  /** The tables at a location that holds several; empty if the location is itself a table. */
  default Optional<List<ListedTable>> list(SourceSpec spec) {
    return Optional.empty();
  }

  /**
   * Fetches what a query needs of the sources opened here. Any of the job's threads may call it.
   */
  default void beforeQuery(Query query) {}

  /** Lets go of connections, after the job's last query and before its commits. */
  default void release() {}

  /** Opens a place for writing, which need not exist yet; empty if it is not of this kind. */
  Optional<Target> target(TargetSpec spec);
}
