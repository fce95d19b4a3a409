package dev.assay.report;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import org.jspecify.annotations.Nullable;

/** A failure whose message quotes the data, marked so that the history and alerts can mask it. */
public class CellException extends AssayException {
  private static final long serialVersionUID = 1;

  private final transient Text sentence;

  public CellException(Text problem) {
    this(null, problem, null);
  }

  public CellException(@Nullable Place place, Text problem) {
    this(place, problem, null);
  }

  public CellException(@Nullable Place place, Text problem, @Nullable Throwable cause) {
    super(place, problem.toString(), cause);
    this.sentence = problem;
  }

  /** The {@link #statement()} of any failure, with the marks that it has. */
  public static Text statementOf(AssayException failure) {
    return failure instanceof CellException marked ? marked.sentence : Text.of(failure.statement());
  }
}
