package dev.assay.studio.work;

import dev.assay.error.AssayException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Jobs that write, one at a time for each file. A page that is opened meanwhile follows its job.
 */
public final class LongJobs<T> {
  private record Running<T>(Task task, CompletableFuture<T> result) {}

  private final Map<Path, Running<T>> running = new ConcurrentHashMap<>();

  /** Does the work, unless it is being done already. */
  public T run(Path file, Task task, Supplier<T> work) {
    Running<T> mine = new Running<>(task, new CompletableFuture<>());
    Running<T> other = running.putIfAbsent(file, mine);
    if (other != null) {
      throw new AssayException("This is running already. Reload the page to follow it.");
    }
    try {
      T result = work.get();
      mine.result().complete(result);
      return result;
    } catch (RuntimeException | Error e) {
      mine.result().completeExceptionally(e);
      throw e;
    } finally {
      running.remove(file);
    }
  }

  /** The result of the job that is running; empty at once if there is none. */
  public Optional<T> follow(Path file, Task task) {
    return Optional.ofNullable(running.get(file)).map(job -> task.follow(job.task(), job.result()));
  }
}
