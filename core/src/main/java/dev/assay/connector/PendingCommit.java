package dev.assay.connector;

/**
 * A change that is ready, and that no reader can see yet. It is committed at most once, after its
 * job's last query, and then always closed.
 */
public interface PendingCommit extends AutoCloseable {
  /** A commit that holds nothing, and so has nothing to discard. */
  static PendingCommit of(Runnable commit) {
    return new PendingCommit() {
      @Override
      public void commit() {
        commit.run();
      }

      @Override
      public void close() {}
    };
  }

  /** Makes the change visible in one step. */
  void commit();

  /** Frees what it holds, and discards the change unless that was committed. */
  @Override
  void close();
}
