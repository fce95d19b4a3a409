package dev.assay.query;

import dev.assay.engine.Activity;
import dev.assay.engine.EngineException;
import dev.assay.error.AssayException;
import java.util.OptionalDouble;

/** Stops a script that is cancelled between its queries, or whose calls never end. */
final class ScriptControl implements Activity {
  private static final int DEEPEST = 50;
  private volatile boolean cancelled;
  private int calls;

  @Override
  public OptionalDouble progress() {
    return OptionalDouble.empty();
  }

  @Override
  public void cancel() {
    cancelled = true;
  }

  void requireNotCancelled() {
    if (cancelled || Thread.currentThread().isInterrupted()) {
      throw EngineException.cancelled();
    }
  }

  void inCall(Runnable procedure) {
    if (calls == DEEPEST) {
      throw new AssayException(
          "Procedures call each other more than " + DEEPEST + " deep, BigQuery's limit too.");
    }
    calls++;
    try {
      procedure.run();
    } finally {
      calls--;
    }
  }
}
