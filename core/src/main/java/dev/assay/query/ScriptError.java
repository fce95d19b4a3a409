package dev.assay.query;

import static java.util.stream.Collectors.joining;

import dev.assay.engine.EngineException;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.sql.Sql;
import dev.assay.sql.tree.Fragment;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement's failure, on its way to an EXCEPTION clause. It is what {@code @@error} shows. */
final class ScriptError extends RuntimeException {
  static final Type TYPE =
      Sql.parseType(
          "STRUCT<message STRING, statement_text STRING, formatted_stack_trace STRING, stack_trace ARRAY<STRUCT<line INT64, column INT64, filename STRING, location STRING>>>",
          Place.startOf("@@error"));
  private static final long serialVersionUID = 1;

  /** A statement that was running, and the procedure that holds it. */
  private record Frame(Place place, @Nullable String procedure) {
    Values.Struct asValue() {
      return new Values.Struct(
          List.of("line", "column", "filename", "location"),
          Arrays.asList((long) place.line(), (long) place.column(), null, procedure));
    }
  }

  private final AssayException failure;
  private final @Nullable String words;
  private final String statement;
  private final transient List<Frame> frames = new ArrayList<>();

  ScriptError(
      AssayException failure,
      @Nullable String words,
      Fragment statement,
      @Nullable String procedure) {
    super(null, failure, false, false);
    this.failure = placed(failure, statement.place());
    this.words = words;
    this.statement = statement.text();
    calledFrom(statement, procedure);
  }

  /** An error of a special class keeps that class, which its callers act on. */
  static AssayException placed(AssayException failure, Place place) {
    boolean plain =
        failure.getClass() == AssayException.class
            || (failure instanceof EngineException own && !own.isCancelled());
    return plain && failure.place().isEmpty()
        ? new AssayException(place, failure.statement(), failure).advisingAs(failure)
        : failure;
  }

  void calledFrom(Fragment call, @Nullable String procedure) {
    frames.add(new Frame(call.place(), procedure));
  }

  /** What the user is told, if nothing handles it. */
  AssayException failure() {
    return failure;
  }

  Values.Struct asValue() {
    return new Values.Struct(
        TYPE.fields().stream().map(Type.Field::name).toList(),
        Arrays.asList(
            words,
            statement,
            frames.stream().map(frame -> "At " + frame.place()).collect(joining("\n")),
            frames.stream().map(Frame::asValue).toList()));
  }
}
