package dev.assay.engine;

import dev.assay.error.AssayException;
import org.jspecify.annotations.Nullable;

/** A query failed while it ran. The message never quotes generated SQL. */
public final class EngineException extends AssayException {
  private static final long serialVersionUID = 1;

  private final String engineMessage;
  private final boolean cancelled;

  public EngineException(String problem, String engineMessage, @Nullable Throwable cause) {
    this(problem, engineMessage, cause, false);
  }

  private EngineException(
      String problem, String engineMessage, @Nullable Throwable cause, boolean cancelled) {
    super(problem, cause);
    this.engineMessage = engineMessage;
    this.cancelled = cancelled;
  }

  public static EngineException cancelled() {
    return new EngineException("Cancelled.", "", null, true);
  }

  /** The engine's own full words, for code that recognises a failure and recovers from it. */
  public String engineMessage() {
    return engineMessage;
  }

  public boolean isCancelled() {
    return cancelled;
  }
}
