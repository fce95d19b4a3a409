package dev.assay.connector;

import dev.assay.source.Source;
import dev.assay.source.SourceSpec;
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

  /** Opens a place for writing, which need not exist yet; empty if it is not of this kind. */
  Optional<Target> target(TargetSpec spec);
}
