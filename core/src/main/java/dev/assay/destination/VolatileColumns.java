package dev.assay.destination;

import dev.assay.sql.tree.Schema;
import java.util.Set;

/**
 * The columns, in lower case, that differ from run to run, and so never make a row new.
 *
 * @param columns all that depend on the clock or on chance
 * @param readingData those of them that also depend on the data
 */
public record VolatileColumns(Set<String> columns, Set<String> readingData) {
  public static final VolatileColumns NONE = new VolatileColumns(Set.of(), Set.of());

  boolean varies(String column) {
    return columns.contains(Schema.key(column));
  }

  /** Whether the column says nothing about the row, as a load time does. */
  boolean holdsNoData(String column) {
    return varies(column) && !readingData.contains(Schema.key(column));
  }
}
