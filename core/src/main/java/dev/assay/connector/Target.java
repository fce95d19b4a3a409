package dev.assay.connector;

/**
 * A place that one job has open for writing, on one thread. From opening to closing, either other
 * writers wait, or the commit fails if one of them has changed the place. It is written at most
 * once, and closed after that write's {@link PendingCommit}.
 */
public sealed interface Target extends AutoCloseable permits FileTarget, TableTarget {
  @Override
  void close();
}
