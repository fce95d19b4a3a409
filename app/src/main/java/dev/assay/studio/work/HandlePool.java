package dev.assay.studio.work;

import dev.assay.Assay;
import dev.assay.error.AssayException;
import dev.assay.interactive.Loaded;
import dev.assay.interactive.RowSet;
import dev.assay.session.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the last few handles loaded, so that a click does not read the table again. A tab never
 * waits for another: if that has the handle in use, a second is loaded.
 */
public final class HandlePool implements AutoCloseable {
  /**
   * How to get a handle.
   *
   * @param key what the handle is of
   * @param version what it was made from beside its sources. Those of another version are dropped.
   */
  public record Loader<T extends Loaded>(
      Class<T> type,
      Object key,
      String version,
      String stage,
      Function<Assay, T> load,
      UnaryOperator<Settings> settings) {
    Loader<T> withoutHistory() {
      return new Loader<>(
          type, key, version, stage, load, fresh -> settings.apply(fresh).withoutHistory());
    }
  }

  private static final int MOST_KEPT = 10;
  private static final long WAIT_MILLIS = 50;

  private final Supplier<Settings> settings;

  /** The least recently used first. */
  private final List<Entry> entries = new ArrayList<>();

  private static final class Entry {
    final Loader<?> loader;
    volatile Worker worker;
    @Nullable Loaded handle;
    @Nullable Task user;
    boolean dropped;

    Entry(Loader<?> loader, Worker worker) {
      this.loader = loader;
      this.worker = worker;
    }

    boolean isOf(Loader<?> other) {
      return loader.type().equals(other.type()) && loader.key().equals(other.key());
    }
  }

  HandlePool(Supplier<Settings> settings) {
    this.settings = settings;
  }

  private Worker workerFor(Loader<?> loader) {
    return new Worker(loader.settings().apply(settings.get()));
  }

  /** Works on a handle, which is loaded afresh if its sources have changed. */
  public <T extends Loaded, R> R with(
      Task task, Loader<T> loader, String stage, Function<T, R> work) {
    drop(entry -> entry.isOf(loader) && !entry.loader.version().equals(loader.version()));
    Entry entry = acquire(task, loader);
    try {
      if (entry.handle != null && entry.handle.isStale()) {
        // What else is loaded of it is as old.
        drop(other -> !other.equals(entry) && other.loader.key().equals(loader.key()));
        entry.handle = null;
        entry.worker.close();
        entry.worker = workerFor(loader);
      }
      if (entry.handle == null) {
        entry.handle = entry.worker.run(task, loader.stage(), loader.load());
      }
      T handle = loader.type().cast(entry.handle);
      return entry.worker.run(task, stage, assay -> work.apply(handle));
    } finally {
      release(entry, task);
    }
  }

  /** Whether a local file that a resting handle of this thing has read is no longer the same. */
  public synchronized boolean hasChangedFiles(Object key) {
    return entries.stream()
        .filter(entry -> entry.user == null && entry.loader.key().equals(key))
        .anyMatch(entry -> entry.handle != null && entry.handle.hasChangedFiles());
  }

  /** Drops the handles of one thing. Those in use are closed when their work ends. */
  public void forget(Object key) {
    drop(entry -> entry.loader.key().equals(key));
  }

  /**
   * The same for those whose figures must not be shown twice. Until then their rows stay, for the
   * page that has them.
   */
  public void forgetPerishable(Object key) {
    drop(
        entry ->
            entry.loader.key().equals(key)
                && entry.user == null
                && entry.handle != null
                && entry.handle.isPerishable());
  }

  /** Drops all that can be loaded again, as the rows of a script cannot. */
  void forgetAllButRows() {
    drop(entry -> !entry.loader.type().equals(RowSet.class));
  }

  private synchronized Entry acquire(Task task, Loader<?> loader) {
    while (true) {
      List<Entry> alike = entries.stream().filter(each -> each.isOf(loader)).toList();
      Optional<Entry> free = alike.stream().filter(each -> each.user == null).findFirst();
      Optional<Entry> own =
          alike.stream().filter(each -> each.user != null && each.user.isBeside(task)).findFirst();
      if (free.isPresent() || own.isEmpty()) {
        Entry entry = free.orElseGet(() -> new Entry(loader, workerFor(loader)));
        entries.remove(entry);
        entries.add(entry);
        entry.user = task;
        return entry;
      }
      task.enter(loader.stage(), null);
      try {
        wait(WAIT_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new AssayException("The studio is stopping.", e);
      }
    }
  }

  private void release(Entry entry, Task task) {
    boolean closes;
    Set<Entry> oldest;
    synchronized (this) {
      entry.user = null;
      closes = entry.dropped || entry.handle == null || task.isCancelled();
      if (closes) {
        entries.remove(entry);
      }
      oldest = Set.copyOf(entries.subList(0, Math.max(0, entries.size() - MOST_KEPT)));
      notifyAll();
    }
    if (closes) {
      entry.worker.close();
    }
    drop(oldest::contains);
  }

  private void drop(Predicate<Entry> unwanted) {
    List<Entry> idle;
    synchronized (this) {
      List<Entry> dropped = entries.stream().filter(unwanted).toList();
      entries.removeAll(dropped);
      dropped.forEach(entry -> entry.dropped = true);
      idle = dropped.stream().filter(entry -> entry.user == null).toList();
    }
    idle.forEach(entry -> entry.worker.close());
  }

  @Override
  public void close() {
    synchronized (this) {
      entries.forEach(entry -> entry.worker.cancel());
    }
    drop(entry -> true);
  }
}
