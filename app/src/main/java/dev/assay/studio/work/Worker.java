package dev.assay.studio.work;

import dev.assay.Assay;
import dev.assay.session.Settings;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Function;

/** One {@link Assay}, which runs one job at a time, and what it has had to say. */
final class Worker implements AutoCloseable {
  private final Set<String> notices = new CopyOnWriteArraySet<>();
  private volatile String stage = "";
  private final Assay assay;

  Worker(Settings settings) {
    assay = Assay.open(settings.notices(notices::add).stages(words -> stage = words));
  }

  <R> R run(Task task, String title, Function<Assay, R> work) {
    stage = "";
    try {
      task.enter(title, this);
      return work.apply(assay);
    } finally {
      task.leave(this);
    }
  }

  List<String> notices() {
    return List.copyOf(notices);
  }

  /** What the job says it is doing; empty if it does not say. */
  String stage() {
    return stage;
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
