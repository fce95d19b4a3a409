package dev.assay.report;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Words in one or more tones. No character in them is markup. */
public record Text(List<Span> spans) {
  public static final Text EMPTY = new Text(List.of());

  private static final String LEVELS = "▁▂▃▄▅▆▇█";
  private static final String EIGHTHS = "▏▎▍▌▋▊▉█";

  /** A run of characters in one tone. */
  public record Span(Tone tone, String text) {}

  public Text {
    spans = List.copyOf(spans);
  }

  /** A Text as it is, nothing for null, and any other value as plain words. */
  public static Text of(@Nullable Object value) {
    if (value == null) {
      return EMPTY;
    }
    return value instanceof Text text ? text : of(Tone.PLAIN, value.toString());
  }

  public static Text of(Tone tone, String text) {
    return text.isEmpty() ? EMPTY : new Text(List.of(new Span(tone, text)));
  }

  /** A small histogram, one character for each count. Only a count of zero is left blank. */
  public static Text spark(List<Long> counts) {
    long most = 1;
    for (long count : counts) {
      most = Math.max(most, count);
    }
    StringBuilder bars = new StringBuilder();
    for (long count : counts) {
      int level = (int) Math.ceil((double) count / most * LEVELS.length());
      bars.append(level == 0 ? ' ' : LEVELS.charAt(level - 1));
    }
    return of(Tone.ACCENT, bars.toString());
  }

  /** A horizontal bar that fills a share, from 0 to 1, of so many characters. */
  public static Text bar(double share, int width) {
    int eighths = (int) Math.ceil(Math.max(0, Math.min(1, share)) * width * 8);
    String rest = eighths % 8 == 0 ? "" : String.valueOf(EIGHTHS.charAt(eighths % 8 - 1));
    return of(Tone.ACCENT, "█".repeat(eighths / 8) + rest);
  }

  public Text plus(@Nullable Object more) {
    List<Span> all = new ArrayList<>(spans);
    all.addAll(of(more).spans);
    return new Text(all);
  }

  public Text plus(Tone tone, String more) {
    return plus(of(tone, more));
  }

  public boolean isEmpty() {
    return spans.isEmpty();
  }

  /** The words without their tones. */
  @Override
  public String toString() {
    StringBuilder words = new StringBuilder();
    spans.forEach(span -> words.append(span.text()));
    return words.toString();
  }
}
