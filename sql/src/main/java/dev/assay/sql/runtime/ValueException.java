package dev.assay.sql.runtime;

/** GoogleSQL's error for one value. It is common under SAFE, so it carries no stack trace. */
public final class ValueException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ValueException(String message) {
    super(message, null, false, false);
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
