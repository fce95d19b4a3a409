package dev.assay.sql.runtime;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What starts each error that Assay's own SQL raises, since an engine carries nothing but text. It
 * comes first, so no cell and no user's words can pose as one.
 *
 * @param site the number of the call that failed, or {@link #NO_SITE}
 * @param signal empty, unless the error is a message from Assay to itself
 */
public record ErrorMark(int site, String signal, String message) {
  public static final int NO_SITE = -1;
  private static final Pattern MARKED =
      Pattern.compile("(?s)\\[assay(?: (\\d{1,9})| (\\p{Upper}+))?] ?(.*)");

  public static String ofSite(int site) {
    return site == NO_SITE ? "[assay] " : "[assay " + site + "] ";
  }

  /** A signal is one word in capitals. */
  public static String ofSignal(String signal) {
    return "[assay " + signal + "]";
  }

  /** Reads an error's words, without whatever the engine put before them. */
  public static Optional<ErrorMark> read(String words) {
    Matcher mark = MARKED.matcher(words);
    return mark.matches()
        ? Optional.of(
            new ErrorMark(
                mark.group(1) == null ? NO_SITE : Integer.parseInt(mark.group(1)),
                requireNonNullElse(mark.group(2), ""),
                mark.group(3)))
        : Optional.empty();
  }
}
