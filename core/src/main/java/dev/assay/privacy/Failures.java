package dev.assay.privacy;

import dev.assay.error.AssayException;
import dev.assay.error.ErrorWording;
import dev.assay.report.Addresses;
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
  public static Text sentence(RuntimeException failure, ErrorWording wording) {
    if (!(failure instanceof AssayException known)) {
      return Text.format(
          "{}: {}",
          failure.getClass().getSimpleName(),
          Text.raw(String.valueOf(failure.getMessage())));
    }
    return Text.of(wording.before(known)).plus(statement(known)).plus(known.after(wording));
  }

  private static Text statement(AssayException failure) {
    Matcher quoted = QUOTED.matcher(failure.statement());
    return failure instanceof CellException || !quoted.find()
        ? CellException.statementOf(failure)
        : Text.of(failure.statement().substring(0, quoted.start()))
            .plus(Text.raw(quoted.group()))
            .plus(failure.statement().substring(quoted.end()));
  }

  /** The message as it may be stored or sent. */
  public static String masked(RuntimeException failure, Mask mask) {
    return masked(failure, mask, ErrorWording.COMMAND_LINE);
  }

  public static String masked(RuntimeException failure, Mask mask, ErrorWording wording) {
    String words =
        ValueShapes.scrub(
            Addresses.withoutSecretsInWords(sentence(failure, wording).masked(mask).toString()));
    return words.endsWith(Mask.HIDDEN)
        ? words + ". Run it by hand to see the whole message."
        : words;
  }
}
