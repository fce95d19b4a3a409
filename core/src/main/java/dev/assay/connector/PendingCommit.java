package dev.assay.connector;

/**
 * A change that is ready, and that no reader can see yet. It is committed at most once, after its
 * job's last query, and then always closed.
 */
public interface PendingCommit extends AutoCloseable {
  /** Makes the change visible in one step. */
  void commit();

  /** Frees what it holds, and discards the change unless that was committed. */
  @Override
  void close();
}
