package dev.assay.interactive;

import dev.assay.job.Job;
import dev.assay.source.SourceSpec;

/** Something worked out from sources, whose rows stay in the engine until the next job. */
public abstract class Loaded {
  final Job job;
  private final String functions;

  Loaded(Job job) {
    this.job = job;
    functions = job.session().routines().version();
  }

  /**
   * Whether a stored function or a source has changed since it was read. For a source, only {@code
   * Settings.watchingSources()} makes it so, and only where the source can tell.
   */
  public boolean isStale() {
    return job.catalog().isStale(source -> true)
        || !functions.equals(job.session().routines().version());
  }

  /** The same, for local files alone, which costs next to nothing to ask. */
  public boolean hasChangedFiles() {
    return job.catalog().isStale(SourceSpec::isPath);
  }

  /** Whether the same sources may give something else later, as they do if the clock is read. */
  public boolean isPerishable() {
    return false;
  }
}
