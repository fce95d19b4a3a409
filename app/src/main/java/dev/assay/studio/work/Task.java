package dev.assay.studio.work;

import dev.assay.error.AssayException;
import dev.assay.report.Json;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The work of one request, which other requests can watch and cancel. */
public final class Task {
  private static final long BEAT_MILLIS = 25;
  private static final long MOST_BEATS = 2400;

  private final String tab;
  private final CountDownLatch ended = new CountDownLatch(1);
  private final Set<String> notices = new CopyOnWriteArraySet<>();
  private volatile String stage = "Working";
  private volatile @Nullable Worker worker;
  private volatile @Nullable Task followed;
  private volatile boolean cancelled;

  Task(String tab) {
    this.tab = tab;
  }

  /** Whether both come from one browser tab. */
  boolean isBeside(Task other) {
    return !tab.isEmpty() && tab.equals(other.tab);
  }

  void enter(String newStage, @Nullable Worker doing) {
    stage = newStage;
    worker = doing;
    requireWanted();
  }

  /** Lets go of a worker before another task may have it, so that a cancel cannot reach that. */
  synchronized void leave(Worker done) {
    notices.addAll(done.notices());
    worker = null;
  }

  void requireWanted() {
    if (cancelled) {
      throw new AssayException("Cancelled.");
    }
  }

  /** Waits for a call that cannot be stopped, such as one to a model, unless the user cancels. */
  public <T> T await(String newStage, Supplier<T> call) {
    String before = stage;
    stage = newStage;
    CompletableFuture<T> answer = CompletableFuture.supplyAsync(call, Task::startDaemon);
    try {
      while (!answer.isDone()) {
        requireWanted();
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(BEAT_MILLIS));
      }
      return join(answer);
    } finally {
      stage = before;
    }
  }

  /** Waits for work that another request began, whose progress and cancelling are then its own. */
  public <T> T follow(Task other, CompletableFuture<T> result) {
    followed = other;
    return join(result);
  }

  private static <T> T join(CompletableFuture<T> result) {
    try {
      return result.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Says how far the work has come. */
  public void stage(String words) {
    stage = words;
  }

  private static void startDaemon(Runnable work) {
    Thread thread = new Thread(work, "assay-studio-call");
    thread.setDaemon(true);
    thread.start();
  }

  /** What the command line would have written to standard error. */
  public List<String> notices() {
    return List.copyOf(notices);
  }

  public boolean isCancelled() {
    return cancelled;
  }

  /** An engine stops only the query that is running, so it is told until the work has ended. */
  public void cancel() {
    cancelled = true;
    Optional.ofNullable(followed).ifPresent(Task::cancel);
    try {
      int beats = 0;
      do {
        stopQuery();
      } while (!ended.await(BEAT_MILLIS, TimeUnit.MILLISECONDS) && ++beats < MOST_BEATS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void stopQuery() {
    Optional.ofNullable(worker).ifPresent(Worker::cancel);
  }

  void end() {
    ended.countDown();
  }

  /** The stage in words, and the share done of the query that is running. */
  public Json progress() {
    Task other = followed;
    if (other != null) {
      return other.progress();
    }
    Optional<Worker> doing = Optional.ofNullable(worker);
    String detail = doing.map(Worker::stage).orElse("");
    OptionalDouble share = doing.map(Worker::progress).orElse(OptionalDouble.empty());
    return Json.object()
        .put("stage", cancelled ? "Cancelling" : stage + (detail.isEmpty() ? "" : ": " + detail))
        .putIfPresent("share", share.isPresent() ? share.getAsDouble() : null);
  }
}
