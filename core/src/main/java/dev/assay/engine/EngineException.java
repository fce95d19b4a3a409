package dev.assay.engine;

import static java.util.stream.Collectors.joining;

import dev.assay.error.Place;
import dev.assay.error.Remedy;
import dev.assay.report.CellException;
import dev.assay.report.Text;
import dev.assay.sql.Compiled;
import dev.assay.sql.Sql;
import dev.assay.sql.runtime.ErrorMark;
import dev.assay.sql.tree.Expr;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A query failed while it ran. The message never quotes generated SQL. */
public final class EngineException extends CellException {
  private static final long serialVersionUID = 1;

  /** Why a query failed, as far as callers act on it. */
  public enum Failure {
    CANCELLED,
    /** A guard met a cell that the type proposed for its column cannot hold. */
    SURPRISE,
    /** A scan met a line or a value that only a full reading of its source can account for. */
    UNTIDY,
    /** A file could not be written. The problem is the system's own reason. */
    WRITE,
    /** A value cannot be computed, as in a division by zero. */
    VALUE,
    OTHER;

    /** What stops a query with this failure. */
    public Expr raised() {
      return Sql.expr("ASSAY.STOP({0})", name());
    }
  }

  private final Failure failure;

  /** Finds, in the query that was run, the calls that may have failed. */
  private final transient Function<Compiled, List<Place>> suspects;

  public EngineException(Failure failure, String problem, @Nullable Throwable cause) {
    this(null, failure, problem, cause, compiled -> List.of());
  }

  private EngineException(
      @Nullable Place place,
      Failure failure,
      String problem,
      @Nullable Throwable cause,
      Function<Compiled, List<Place>> suspects) {
    // An engine's words may quote any cell.
    super(
        place,
        failure == Failure.VALUE || failure == Failure.OTHER ? Text.raw(problem) : Text.of(problem),
        cause);
    this.failure = failure;
    this.suspects = suspects;
  }

  public static EngineException cancelled() {
    return new EngineException(Failure.CANCELLED, "Cancelled.", null);
  }

  public static EngineException untidy(@Nullable Throwable cause) {
    return new EngineException(
        Failure.UNTIDY, "The source has a line or a value that may be no data.", cause);
  }

  /** The error, if Assay's own SQL raised it. {@code words} start where that SQL's did. */
  public static Optional<EngineException> raised(String words, @Nullable Throwable cause) {
    return ErrorMark.read(words)
        .map(
            mark -> {
              if (mark.signal().equals(Failure.SURPRISE.name())) {
                return new EngineException(
                    Failure.SURPRISE,
                    "A cell does not fit the type proposed for its column.",
                    cause);
              }
              return mark.signal().equals(Failure.UNTIDY.name())
                  ? untidy(cause)
                  : new EngineException(
                      null,
                      Failure.VALUE,
                      mark.message(),
                      cause,
                      compiled -> compiled.notes().place(mark.site()).stream().toList());
            });
  }

  /** An error of the engine's own, which one of these functions gave. */
  public static EngineException ofFunctions(
      List<String> functions, String problem, Throwable cause) {
    return new EngineException(
        null,
        Failure.VALUE,
        problem,
        cause,
        compiled ->
            functions.stream().flatMap(name -> compiled.notes().placesOf(name).stream()).toList());
  }

  /** Runs a query, and gives its errors their place in the user's text. */
  public static <T> T placing(Compiled compiled, Supplier<T> work) {
    try {
      return work.get();
    } catch (EngineException e) {
      List<Place> places = e.suspects.apply(compiled);
      if (places.isEmpty()) {
        throw e;
      }
      String others =
          places.size() == 1
              ? ""
              : places.stream()
                  .skip(1)
                  .limit(3)
                  .map(Place::toString)
                  .collect(
                      joining(
                          ", ",
                          " It may also have arisen at ",
                          places.size() > 4 ? " or later." : "."));
      throw new EngineException(
          places.get(0), e.failure, e.problem() + others, e.getCause(), query -> List.of());
    }
  }

  @Override
  public EngineException advising(Remedy.Kind kind, String words) {
    super.advising(kind, words);
    return this;
  }

  public Failure failure() {
    return failure;
  }

  public boolean isCancelled() {
    return failure == Failure.CANCELLED;
  }

  /** Whether the job must stop or start again, so that no rule or step is to blame. */
  public boolean concernsTheJob() {
    return failure == Failure.CANCELLED || failure == Failure.SURPRISE || failure == Failure.UNTIDY;
  }
}
