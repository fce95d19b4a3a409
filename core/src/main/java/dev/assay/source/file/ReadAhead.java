package dev.assay.source.file;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.Parallel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Reads the next batch of items on another thread, while the caller works on the last. */
public final class ReadAhead<T> implements AutoCloseable {
  /** Gives the next item, or null at the end. */
  public interface Items<T> {
    @Nullable T next() throws IOException;
  }

  private static final int BATCH_SIZE = 1 << 18;

  private final Items<T> in;
  private final ToIntFunction<T> size;

  /** How much is read on the caller's thread, since many callers want only the first items. */
  private int direct = BATCH_SIZE;

  private Iterator<T> ready = Collections.emptyIterator();
  private @Nullable CompletableFuture<List<T>> coming;

  /** {@code size} is about how many bytes an item takes. */
  public ReadAhead(Items<T> in, ToIntFunction<T> size) {
    this.in = in;
    this.size = size;
  }

  public @Nullable T next() throws IOException {
    if (direct > 0) {
      T item = in.next();
      direct -= item == null ? direct : size.applyAsInt(item) + 1;
      coming = item != null && direct <= 0 ? Parallel.start(this::batch) : null;
      return item;
    }
    if (!ready.hasNext() && coming != null) {
      List<T> batch = join(coming);
      coming = batch.isEmpty() ? null : Parallel.start(this::batch);
      ready = batch.iterator();
    }
    return ready.hasNext() ? ready.next() : null;
  }

  private List<T> join(CompletableFuture<List<T>> batch) throws IOException {
    try {
      return Parallel.join(batch);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private List<T> batch() {
    List<T> batch = new ArrayList<>();
    try {
      for (int total = 0; total < BATCH_SIZE; ) {
        T item = in.next();
        if (item == null) {
          break;
        }
        batch.add(item);
        total += size.applyAsInt(item) + 1;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return batch;
  }

  /** Waits until nothing is being read. What fails among items that nobody took is no matter. */
  @Override
  public void close() {
    if (coming != null) {
      coming.handle((batch, failure) -> true).join();
    }
  }
}
