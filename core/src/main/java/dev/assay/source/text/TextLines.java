package dev.assay.source.text;

import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.source.TextPart;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The physical lines of a text, each with its own line end. Lines can be put back. */
final class TextLines implements Closeable {
  record PhysicalLine(long number, String text, String end) {}

  private final Reader in;
  private final String file;
  private final char[] buffer = new char[1 << 14];
  private final Deque<PhysicalLine> unread = new ArrayDeque<>();
  private int at;
  private int limit;
  private long lines;

  TextLines(Reader in, String file) {
    this.in = in;
    this.file = file;
  }

  /** Text that was saved from a terminal may still have its colour codes. */
  static String withoutColours(String text) {
    return text.indexOf('\u001b') < 0 ? text : text.replaceAll("\u001b\\[[\\d;]*m", "");
  }

  @Nullable PhysicalLine next() throws IOException {
    if (!unread.isEmpty()) {
      return unread.pop();
    }
    StringBuilder earlier = null;
    while (fill()) {
      int start = at;
      while (at < limit && buffer[at] != '\n' && buffer[at] != '\r') {
        at++;
      }
      if (at < limit) {
        String text =
            earlier == null
                ? new String(buffer, start, at - start)
                : earlier.append(buffer, start, at - start).toString();
        return new PhysicalLine(++lines, text, lineEnd());
      }
      earlier = (earlier == null ? new StringBuilder() : earlier).append(buffer, start, at - start);
      if (earlier.length() > TextPart.LONGEST_LINE) {
        throw new AssayException(
            new Place(file, (int) lines + 1, 0),
            "The line is longer than 8 million characters, which is the limit. Check that this is a table.");
      }
    }
    // Old programs end a file with the character 26.
    return earlier == null || earlier.chars().allMatch(c -> c == 0x1a || c == 0)
        ? null
        : new PhysicalLine(++lines, earlier.toString(), "");
  }

  /** Takes a line end. A program that adds CR to each LF on Windows ends lines with CR CR LF. */
  private String lineEnd() throws IOException {
    if (buffer[at++] == '\n') {
      return "\n";
    }
    boolean twice = takes('\r');
    if (takes('\n')) {
      return twice ? "\r\r\n" : "\r\n";
    }
    if (twice) {
      unread.push(new PhysicalLine(++lines, "", "\r"));
    }
    return "\r";
  }

  private boolean takes(char wanted) throws IOException {
    boolean found = fill() && buffer[at] == wanted;
    at += found ? 1 : 0;
    return found;
  }

  void putBack(List<PhysicalLine> read) {
    for (int i = read.size() - 1; i >= 0; i--) {
      unread.push(read.get(i));
    }
  }

  private boolean fill() throws IOException {
    if (at == limit) {
      limit = Math.max(0, in.read(buffer));
      at = 0;
    }
    return at < limit;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
