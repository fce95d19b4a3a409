package dev.assay.error;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the user: the cause, the place and the way out. */
public class AssayException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Place place;
  private final String problem;

  public AssayException(String problem) {
    this(null, problem, null);
  }

  public AssayException(String problem, @Nullable Throwable cause) {
    this(null, problem, cause);
  }

  public AssayException(@Nullable Place place, String problem) {
    this(place, problem, null);
  }

  public AssayException(@Nullable Place place, String problem, @Nullable Throwable cause) {
    super(describe(place, problem), cause);
    this.place = place;
    this.problem = problem;
  }

  public Optional<Place> place() {
    return Optional.ofNullable(place);
  }

  /** The message without its place. */
  public String problem() {
    return problem;
  }

  @Override
  public String getMessage() {
    return describe(place, problem);
  }

  /** The message, with a line for each mistake if it tells of several. */
  public List<String> lines() {
    return List.of(getMessage());
  }

  private static String describe(@Nullable Place place, String problem) {
    return place == null ? problem : place + ": " + problem;
  }
}
