package dev.assay.sql.function;

import dev.assay.error.AssayException;

/** A call that is wrong or cannot be run. Whoever knows its place in the user's text adds that. */
public final class CallException extends AssayException {
  private static final long serialVersionUID = 1;

  private final boolean typeMismatch;

  public CallException(String problem) {
    this(problem, false);
  }

  private CallException(String problem, boolean typeMismatch) {
    super(problem);
    this.typeMismatch = typeMismatch;
  }

  public static CallException mismatch(String problem) {
    return new CallException(problem, true);
  }

  /** Whether the types of the arguments are at fault. */
  public boolean isTypeMismatch() {
    return typeMismatch;
  }
}
