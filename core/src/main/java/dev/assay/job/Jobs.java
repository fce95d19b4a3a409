package dev.assay.job;

import dev.assay.error.AssayException;
import dev.assay.session.Session;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the jobs of one session for the API, and lets no secret out in a failure's message. */
public final class Jobs {
  private final Session session;
  private @Nullable Job last;

  public Jobs(Session session) {
    this.session = session;
  }

  public Session session() {
    return session;
  }

  /** Ends the last job, and does some work in a new one. */
  public <T> T call(Function<Job, T> work) {
    return masked(() -> work.apply(next()));
  }

  public void run(Consumer<Job> work) {
    masked(() -> work.accept(next()));
  }

  /** For work that starts its own jobs, such as a script or a build. */
  public <T> T masked(Supplier<T> work) {
    try {
      return work.get();
    } catch (AssayException e) {
      throw e.masking(session.secrets()::maskMessage);
    }
  }

  public void masked(Runnable work) {
    try {
      work.run();
    } catch (AssayException e) {
      throw e.masking(session.secrets()::maskMessage);
    }
  }

  private Job next() {
    last = Job.start(session);
    return last;
  }

  /** Refuses a file that is among what the last job read, or that holds a run's rows. */
  public void requireNoData(Path file) {
    if (session.folder().isDestination(file)) {
      throw new AssayException(
          file + " holds the rows of the run. Write the report somewhere else.");
    }
    if (last != null) {
      last.catalog().guard().requireNotASource(file);
    }
  }
}
