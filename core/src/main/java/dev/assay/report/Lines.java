package dev.assay.report;

import java.util.ArrayList;
import java.util.List;

/** Measures, cuts and wraps toned text by terminal cells. */
final class Lines {
  private Lines() {}

  /** One harmless line, in which line breaks are spelled out. */
  static Text single(Text text) {
    List<Text.Span> spans = new ArrayList<>();
    text.spans()
        .forEach(span -> spans.add(new Text.Span(span.tone(), Glyphs.harmless(span.text()))));
    return new Text(spans);
  }

  /** Harmless lines, divided where the text has line breaks. */
  static List<Text> split(Text text) {
    List<Text> lines = new ArrayList<>();
    String words = text.toString();
    int start = 0;
    for (int end = words.indexOf('\n'); end >= 0; end = words.indexOf('\n', start)) {
      lines.add(single(slice(text, start, end)));
      start = end + 1;
    }
    lines.add(single(slice(text, start, words.length())));
    return lines;
  }

  static int width(Text line) {
    return Glyphs.width(line.toString());
  }

  static Text cut(Text line, int width) {
    if (width(line) <= width) {
      return line;
    }
    return slice(line, 0, reach(line.toString(), 0, width - 1)).plus(Tone.MUTED, "…");
  }

  /** Breaks a line at spaces, and inside a word only when the word is wider than a line. */
  static List<Text> wrap(Text line, int width) {
    String words = line.toString();
    List<Text> lines = new ArrayList<>();
    int start = 0;
    do {
      int end = reach(words, start, Math.max(2, width));
      int space = end < words.length() ? words.lastIndexOf(' ', end) : -1;
      lines.add(slice(line, start, space > start ? space : end));
      start = space > start ? space + 1 : end;
    } while (start < words.length());
    return lines;
  }

  private static int reach(String words, int start, int width) {
    int end = start;
    int used = 0;
    while (end < words.length()) {
      int point = words.codePointAt(end);
      used += Glyphs.width(point);
      if (used > width) {
        break;
      }
      end += Character.charCount(point);
    }
    return end;
  }

  private static Text slice(Text text, int start, int end) {
    List<Text.Span> spans = new ArrayList<>();
    int offset = 0;
    for (Text.Span span : text.spans()) {
      int from = Math.max(0, start - offset);
      int to = Math.min(span.text().length(), end - offset);
      if (from < to) {
        spans.add(new Text.Span(span.tone(), span.text().substring(from, to)));
      }
      offset += span.text().length();
    }
    return new Text(spans);
  }
}
