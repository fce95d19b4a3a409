package dev.assay.cli;

import dev.assay.error.AssayException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers of bytes as people type them. As in BigQuery, a kilobyte is 1,024 bytes. */
final class Sizes {
  private static final Pattern SIZE =
      Pattern.compile("(?i)(\\d{1,18}(?:\\.\\d+)?) ?([kmgtp]?)(?:i?b)?");

  private Sizes() {}

  static long parse(String option, String text) {
    Matcher size = SIZE.matcher(text.strip());
    if (!size.matches()) {
      throw new AssayException(
          option + " cannot be '" + text + "'. Give a size such as 500MB or 2GB.");
    }
    return (long)
        (Double.parseDouble(size.group(1))
            * Math.pow(
                1024,
                size.group(2).isEmpty()
                    ? 0
                    : "kmgtp".indexOf(size.group(2).toLowerCase(Locale.ROOT)) + 1));
  }
}
