package dev.assay.job;

import dev.assay.connector.PendingCommit;
import java.util.List;

/** A job's result, with the changes that it wants. Closing it uncommitted changes nothing. */
public final class Prepared<T> implements AutoCloseable {
  private final T result;
  private final List<PendingCommit> commits;

  Prepared(T result, List<PendingCommit> commits) {
    this.result = result;
    this.commits = List.copyOf(commits);
  }

  public T result() {
    return result;
  }

  /** Commits the changes in the order in which they were deferred, and gives the result. */
  public T commit() {
    commits.forEach(PendingCommit::commit);
    return result;
  }

  @Override
  public void close() {
    closeAll(commits);
  }

  /** Closes the last first, and every one even if another fails. */
  static void closeAll(List<PendingCommit> commits) {
    if (!commits.isEmpty()) {
      try (PendingCommit unused = commits.get(0)) {
        closeAll(commits.subList(1, commits.size()));
      }
    }
  }
}
