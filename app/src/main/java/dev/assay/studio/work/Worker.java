package dev.assay.studio.work;

import dev.assay.Assay;
import dev.assay.session.Settings;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/** One {@link Assay}, which runs one job at a time, and what it has had to say. */
final class Worker implements AutoCloseable {
  private final Set<String> notices = new CopyOnWriteArraySet<>();
  private final AtomicInteger queries = new AtomicInteger();
  private final Assay assay;

  Worker(Settings settings) {
    assay = Assay.open(settings.notices(notices::add).watcher(query -> queries.incrementAndGet()));
  }

  <R> R run(Task task, String stage, Function<Assay, R> work) {
    queries.set(0);
    try {
      task.enter(stage, this);
      return work.apply(assay);
    } finally {
      task.leave(this);
    }
  }

  List<String> notices() {
    return List.copyOf(notices);
  }

  int queries() {
    return queries.get();
  }

  OptionalDouble progress() {
    return assay.progress();
  }

  void cancel() {
    assay.cancel();
  }

  @Override
  public void close() {
    assay.close();
  }
}
