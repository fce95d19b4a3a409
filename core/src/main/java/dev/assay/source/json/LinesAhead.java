package dev.assay.source.json;

import dev.assay.engine.Parallel;
import java.io.BufferedReader;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The lines of a text. Decoding takes as long as parsing, so it runs ahead on another thread. */
final class LinesAhead {
  private static final int BATCH_CHARACTERS = 1 << 20;
  private final BufferedReader in;
  private Iterator<String> ready;
  private @Nullable CompletableFuture<List<String>> coming;

  LinesAhead(BufferedReader in) {
    this.in = in;
    ready = readMoreAfter(batch());
  }

  /** The next line, or null at the end. */
  @Nullable String next() {
    if (!ready.hasNext() && coming != null) {
      ready = readMoreAfter(Parallel.join(coming));
    }
    return ready.hasNext() ? ready.next() : null;
  }

  private Iterator<String> readMoreAfter(List<String> batch) {
    boolean full = batch.stream().mapToLong(line -> line.length() + 1L).sum() >= BATCH_CHARACTERS;
    coming = full ? Parallel.start(this::batch) : null;
    return batch.iterator();
  }

  private List<String> batch() {
    List<String> batch = new ArrayList<>();
    Iterator<String> lines = in.lines().iterator();
    for (int size = 0; size < BATCH_CHARACTERS && lines.hasNext(); ) {
      String line = lines.next();
      batch.add(line);
      size += line.length() + 1;
    }
    return batch;
  }
}
