package dev.assay.source.text;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Futures;
import dev.assay.source.TextPart.CsvScan;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The {@link ByteCheck} of the files that are scanned in place. It runs beside the first scan. */
public final class ByteChecks {
  private final List<CsvScan> scans;
  private @Nullable Future<Boolean> outcome;

  public ByteChecks(List<CsvScan> scans) {
    this.scans = scans;
    outcome = scans.isEmpty() ? Futures.immediateFuture(true) : null;
  }

  /** Starts the check, unless it has begun or is not needed. */
  public synchronized void begin() {
    outcome = outcome == null ? start() : outcome;
  }

  private Future<Boolean> start() {
    FutureTask<Boolean> task = new FutureTask<>(this::run);
    Thread thread = new Thread(task, "assay-byte-check");
    thread.setDaemon(true);
    thread.start();
    return task;
  }

  private boolean run() {
    try {
      for (CsvScan scan : scans) {
        if (!ByteCheck.passes(scan.path(), scan.punctuation(), scan.width())) {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      // Reading the file in full says what is wrong with it.
      return false;
    }
  }

  /** Takes the word of a reader that has seen every byte itself. */
  public synchronized void waive() {
    if (outcome != null) {
      outcome.cancel(true);
    }
    outcome = Futures.immediateFuture(true);
  }

  /** Waits for the outcome. */
  public synchronized boolean passed() {
    begin();
    return Boolean.TRUE.equals(Futures.getUnchecked(requireNonNull(outcome)));
  }
}
