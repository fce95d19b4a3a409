package dev.assay.connector;

import dev.assay.sql.tree.Query;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.tree.Table;
import java.util.Set;

/** What a {@link TableTarget} holds. Its rows are read only if they are asked for. */
public interface StoredTable {
  /** The columns. A decimal has the digits that its column allows. */
  Schema schema();

  /** The rows. Where they have an order, a hidden {@code Symbol.ROW} counts them from 0. */
  Table rows();

  long count();

  /** The columns, in lower case, that the table fills itself when a write leaves them out. */
  default Set<String> defaulted() {
    return Set.of();
  }

  /** The decimal columns, in lower case, that take any number of digits. */
  default Set<String> unbounded() {
    return Set.of();
  }

  /**
   * False if it can tell, more cheaply than by a scan, that it holds none of these rows.
   *
   * @param ignored the columns, in lower case, in which equal rows may differ
   */
  default boolean mayHold(Query rows, Set<String> ignored) {
    return true;
  }
}
