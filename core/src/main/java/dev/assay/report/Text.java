package dev.assay.report;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Words in one or more tones. No character in them is markup. Words that come from the user's data
 * are marked, with {@link #cell} and its kin, so that one place can mask them. Joining a Text to a
 * String loses the marks: use {@link #format} or {@link #plus}.
 */
public record Text(List<Span> spans) {
  public static final Text EMPTY = new Text(List.of());

  private static final int LONGEST_QUOTED = 40;
  private static final String HOLE = "{}";
  private static final String LEVELS = "▁▂▃▄▅▆▇█";
  private static final String EIGHTHS = "▏▎▍▌▋▊▉█";

  /** A run of characters in one tone, with its mark if it comes from the data. */
  public record Span(Tone tone, String text, @Nullable Quote quote) {
    public Span(Tone tone, String text) {
      this(tone, text, null);
    }
  }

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

  /** A cell of a column, a part of one, or a figure that is a cell, such as the least. */
  public static Text cell(String column, @Nullable Object value) {
    return value == null ? of("NULL") : cells(List.of(column), value.toString());
  }

  /** A cell in single quotes, cut short if it is long. */
  public static Text quoted(String column, String value) {
    boolean cut = value.codePointCount(0, value.length()) > LONGEST_QUOTED;
    String shown = cut ? value.substring(0, value.offsetByCodePoints(0, LONGEST_QUOTED)) : value;
    return format("'{}'", cell(column, cut ? shown + "…" : shown));
  }

  /** Words made from the cells of several columns, such as a key or an expression's value. */
  public static Text cells(List<String> columns, String words) {
    return marked(new Quote(Quote.Kind.CELL, columns), words);
  }

  /** Words that may quote a column anywhere, and are masked whole if that is private. */
  public static Text about(String column, String words) {
    return marked(new Quote(Quote.Kind.ABOUT, List.of(column)), words);
  }

  /** Data whose column is not known, such as a line of a file or an engine's own words. */
  public static Text raw(String words) {
    return marked(new Quote(Quote.Kind.RAW, List.of()), words);
  }

  /** GoogleSQL, whether the user's or generated. Only its literals are ever masked. */
  public static Text sql(String sql) {
    return marked(new Quote(Quote.Kind.SQL, List.of()), Addresses.withoutSecretsInSql(sql));
  }

  /**
   * Fills each {@code {}} of a template with the next part, keeping the parts' marks.
   *
   * @param template a constant: the user's text, such as a column's name, goes in as a part
   */
  public static Text format(String template, @Nullable Object... parts) {
    List<Span> spans = new ArrayList<>();
    int start = 0;
    for (Object part : parts) {
      int hole = template.indexOf(HOLE, start);
      if (hole < 0) {
        throw new IllegalArgumentException("Too many parts for: " + template);
      }
      spans.addAll(of(template.substring(start, hole)).spans);
      spans.addAll(of(part).spans);
      start = hole + HOLE.length();
    }
    if (template.indexOf(HOLE, start) >= 0) {
      throw new IllegalArgumentException("Too few parts for: " + template);
    }
    spans.addAll(of(template.substring(start)).spans);
    return new Text(spans);
  }

  public static Text join(String separator, List<?> parts) {
    List<Span> spans = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      spans.addAll(of(i == 0 ? "" : separator).spans);
      spans.addAll(of(parts.get(i)).spans);
    }
    return new Text(spans);
  }

  /** {@code a, b and c}. */
  public static Text list(List<?> items) {
    int last = items.size() - 1;
    return last < 1
        ? join("", items)
        : format("{} and {}", join(", ", items.subList(0, last)), items.get(last));
  }

  /** {@code a, b and 3 more}. */
  public static Text list(List<?> items, int most) {
    if (items.size() <= most) {
      return list(items);
    }
    List<Object> shown = new ArrayList<>(items.subList(0, most));
    shown.add(Figures.count(items.size() - most) + " more");
    return list(shown);
  }

  private static Text marked(Quote quote, String words) {
    return words.isEmpty() ? EMPTY : new Text(List.of(new Span(Tone.PLAIN, words, quote)));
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

  /** The same words and marks in one tone. */
  public Text in(Tone tone) {
    return new Text(spans.stream().map(span -> new Span(tone, span.text, span.quote)).toList());
  }

  /** The words that a mask lets through. They carry no marks any more. */
  public Text masked(Mask mask) {
    List<Span> shown = new ArrayList<>();
    for (Span span : spans) {
      shown.add(
          new Span(
              span.tone,
              span.quote == null ? mask.showOwn(span.text) : mask.show(span.quote, span.text)));
    }
    return new Text(shown);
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
