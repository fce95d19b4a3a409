package dev.assay.series;

import dev.assay.error.AssayException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as people type them: 90s, 1m, 2h, 7d, 1w. */
public final class Spans {
  private static final Pattern SPAN =
      Pattern.compile(
          "(?i)\\s*(\\d{1,9}(?:\\.\\d{1,3})?)\\s*(ms|s|sec|seconds?|m|min|minutes?|h|hours?|d|days?|w|weeks?)\\s*");

  private Spans() {}

  public static Duration parse(String text) {
    Matcher span = SPAN.matcher(text);
    if (!span.matches()) {
      throw new AssayException(
          "'" + text + "' is not a length of time. Write it as 30s, 1m, 2h, 7d or 1w.");
    }
    String unit = span.group(2).toLowerCase(Locale.ROOT);
    long millis =
        unit.equals("ms")
            ? 1
            : switch (unit.charAt(0)) {
              case 's' -> 1000;
              case 'm' -> 60_000;
              case 'h' -> 3_600_000;
              case 'd' -> 86_400_000;
              default -> 604_800_000;
            };
    return Duration.ofMillis(
        new BigDecimal(span.group(1)).multiply(BigDecimal.valueOf(millis)).longValue());
  }
}
