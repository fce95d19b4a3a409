package dev.assay.error;

import java.util.function.BiFunction;
import java.util.function.Function;

/** How an interface words the parts of a failure that depend on what its user sees. */
public record ErrorWording(
    BiFunction<Place, AssayException, String> place, Function<Remedy, String> remedy) {
  /** With lines, flags and keys. */
  public static final ErrorWording COMMAND_LINE =
      new ErrorWording((place, failure) -> place.toString(), Remedy::words);

  /** What goes before a failure's statement: its place and a colon, or nothing. */
  public String before(AssayException failure) {
    return failure
        .place()
        .map(found -> place.apply(found, failure))
        .filter(words -> !words.isEmpty())
        .map(words -> words + ": ")
        .orElse("");
  }
}
