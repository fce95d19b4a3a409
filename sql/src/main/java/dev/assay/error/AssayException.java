package dev.assay.error;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the user: the cause, the place and the way out. */
public class AssayException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient @Nullable Place place;
  private final String statement;
  private transient @Nullable Remedy remedy;
  private transient UnaryOperator<String> mask = UnaryOperator.identity();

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
    super(cause);
    this.place = place;
    this.statement = problem;
  }

  public Optional<Place> place() {
    return Optional.ofNullable(place);
  }

  /** Ends the message with a way out that names an option, which each interface may word. */
  public AssayException advising(Remedy.Kind kind, String words) {
    remedy = new Remedy(kind, words);
    return this;
  }

  /** For a failure that restates another's {@link #statement}. */
  public AssayException advisingAs(AssayException other) {
    remedy = other.remedy;
    return this;
  }

  /** Passes its words through a mask from now on, as it leaves the job that knew the secrets. */
  public AssayException masking(UnaryOperator<String> secrets) {
    mask = secrets;
    return this;
  }

  public Optional<Remedy> remedy() {
    return Optional.ofNullable(remedy);
  }

  /** The message without its place and its remedy. */
  public String statement() {
    return mask.apply(statement);
  }

  /** The message without its place. */
  public String problem() {
    return statement() + after(ErrorWording.COMMAND_LINE);
  }

  /** What follows the statement: a space and the remedy, or nothing. */
  public String after(ErrorWording wording) {
    return remedy == null ? "" : " " + mask.apply(wording.remedy().apply(remedy));
  }

  @Override
  public String getMessage() {
    return place == null ? problem() : mask.apply(place.toString()) + ": " + problem();
  }

  /** The message, with a line for each mistake if it tells of several. */
  public List<String> lines() {
    return List.of(getMessage());
  }
}
