package dev.assay.connector;

import dev.assay.engine.Engine;
import dev.assay.sql.tree.Query;
import java.util.Optional;
import java.util.Set;

/**
 * A place that keeps rows. It knows nothing of modes: it says what it holds, and is then told which
 * rows to add and to replace.
 */
public non-sealed interface TableTarget extends Target {
  /** The engine that scans its rows, and that runs the queries of a {@link Change.Edit}. */
  Engine engine();

  /**
   * Whether the table's columns outlast its rows, as in a database. Rows that replace them must
   * then fit as added ones do, and no column ever changes its type or digits.
   */
  boolean keepsDefinition();

  /** What is there; empty if there is no table. It is called at most once, before the write. */
  Optional<StoredTable> describe();

  /**
   * Says that the coming write appends an input that should not be appended again. A table that is
   * dear to scan can keep a note of it, for {@link StoredTable#mayHold}.
   */
  default void noteAppend(Query rows, Set<String> ignored) {}

  /** Makes a change ready. No reader sees it before the commit. */
  PendingCommit write(Change change);
}
