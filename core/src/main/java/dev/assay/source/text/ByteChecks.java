package dev.assay.source.text;

import com.google.common.util.concurrent.Futures;
import dev.assay.source.TextPart.CsvScan;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * The {@link ByteCheck} of the files that are scanned in place. It runs while the engine starts.
 */
public final class ByteChecks {
  private final List<CsvScan> scans;

  /** Null once there is nothing to check. */
  private @Nullable Future<Boolean> outcome;

  public ByteChecks(List<CsvScan> scans) {
    this.scans = scans;
    outcome = scans.isEmpty() ? null : start();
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

  /** Stops for a reader that is about to see every byte itself. */
  public synchronized void pause() {
    if (outcome != null) {
      outcome.cancel(true);
    }
  }

  /** Takes that reader's word that the files are tidy. */
  public synchronized void waive() {
    pause();
    outcome = null;
  }

  /** Waits for the outcome. */
  public synchronized boolean passed() {
    if (outcome == null) {
      return true;
    }
    if (outcome.isCancelled()) {
      outcome = start();
    }
    return Boolean.TRUE.equals(Futures.getUnchecked(outcome));
  }
}
