package dev.assay.privacy;

import dev.assay.error.AssayException;
import dev.assay.report.CellException;
import dev.assay.report.Mask;
import dev.assay.report.Text;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Marks what a failure's message may quote, for the history and for alerts. */
public final class Failures {
  private static final Pattern QUOTED = Pattern.compile("(?s)(?<![\\p{L}\\d])['\"].*['\"]");

  private Failures() {}

  /**
   * The message, with its place. Where it has no marks of its own, all that could be data gets one:
   * whatever it has in quotes, and all of what a library says.
   */
  public static Text sentence(RuntimeException failure) {
    if (!(failure instanceof AssayException known)) {
      return Text.format(
          "{}: {}",
          failure.getClass().getSimpleName(),
          Text.raw(String.valueOf(failure.getMessage())));
    }
    Text place = Text.of(known.place().map(found -> found + ": ").orElse(""));
    if (known instanceof CellException) {
      return place.plus(CellException.problemOf(known));
    }
    Matcher quoted = QUOTED.matcher(known.problem());
    return !quoted.find()
        ? place.plus(known.problem())
        : place
            .plus(known.problem().substring(0, quoted.start()))
            .plus(Text.raw(quoted.group()))
            .plus(known.problem().substring(quoted.end()));
  }

  /** The message as it may be stored or sent. */
  public static String masked(RuntimeException failure, Mask mask) {
    String words = ValueShapes.scrub(sentence(failure).masked(mask).toString());
    return words.endsWith(Mask.HIDDEN)
        ? words + ". Run it by hand to see the whole message."
        : words;
  }
}
