package dev.assay.engine;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs queries side by side, so that one's serial part overlaps another's work. */
public final class Parallel {
  private Parallel() {}

  public static <T> CompletableFuture<T> start(Supplier<T> work) {
    return CompletableFuture.supplyAsync(
        work,
        task -> {
          Thread thread = new Thread(null, task, "assay-query", 8L << 20);
          thread.setDaemon(true);
          thread.start();
        });
  }

  /** Works on each item on a thread of its own, the first on the caller's, and waits for all. */
  public static <T> void each(List<T> items, Consumer<? super T> work) {
    if (items.size() < 2) {
      items.forEach(work);
      return;
    }
    CompletableFuture<Boolean> others =
        start(
            () -> {
              each(items.subList(1, items.size()), work);
              return true;
            });
    try {
      work.accept(items.get(0));
    } finally {
      join(others);
    }
  }

  /** Works out a result for each item, on all cores. Items are begun in their order. */
  public static <T, R> List<R> map(List<T> items, Function<? super T, R> work) {
    Map<Integer, R> results = new ConcurrentHashMap<>();
    AtomicInteger next = new AtomicInteger();
    each(
        Collections.nCopies(
            Math.min(items.size(), Runtime.getRuntime().availableProcessors()), next),
        turn -> {
          for (int i = turn.getAndIncrement(); i < items.size(); i = turn.getAndIncrement()) {
            results.put(i, work.apply(items.get(i)));
          }
        });
    return IntStream.range(0, items.size()).mapToObj(i -> requireNonNull(results.get(i))).toList();
  }

  /** Waits for work, and fails as it failed. */
  public static <T> T join(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
