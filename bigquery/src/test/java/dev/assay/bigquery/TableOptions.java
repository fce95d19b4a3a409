package dev.assay.bigquery;

import java.util.Map;
import java.util.Set;

/** What a table of the {@link Warehouse} has besides its columns and rows. */
final class TableOptions {
  /** A column, or _PARTITIONTIME; empty for none. */
  volatile String partitionedBy = "";

  volatile boolean requiresFilter;
  volatile boolean hasRowPolicy;

  /** The columns that have a policy tag, which the caller may not read. */
  volatile Set<String> guarded = Set.of();

  /** The value that each column with a default gets. */
  volatile Map<String, Object> defaults = Map.of();

  /** What the table claims to hold, if that is more than its rows. */
  volatile long claimedBytes;
}
