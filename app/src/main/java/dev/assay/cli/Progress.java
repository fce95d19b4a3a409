package dev.assay.cli;

import dev.assay.report.Figures;
import dev.assay.report.Text;
import java.time.Duration;
import java.util.OptionalDouble;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** A bar on standard error for work that takes a while. */
final class Progress implements AutoCloseable {
  private static final int WIDTH = 24;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final Terminal terminal;
  private final long started = System.nanoTime();

  Progress(Terminal terminal, Supplier<OptionalDouble> share) {
    this.terminal = terminal;
    var unused =
        timer.scheduleAtFixedRate(() -> draw(share.get()), 800, 120, TimeUnit.MILLISECONDS);
  }

  private synchronized void draw(OptionalDouble share) {
    if (timer.isShutdown()) {
      return;
    }
    String bar = Text.bar(share.orElse(0), WIDTH).toString();
    terminal
        .err()
        .print(
            "\r\033[K"
                + bar
                + "·".repeat(WIDTH - bar.length())
                + " "
                + Figures.duration(Duration.ofNanos(System.nanoTime() - started))
                + "  Ctrl-C stops");
  }

  @Override
  public synchronized void close() {
    timer.shutdownNow();
    terminal.clearProgress();
  }
}
