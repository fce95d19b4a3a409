package dev.assay.source.text;

import dev.assay.source.feed.Words;
import dev.assay.source.layout.Punctuation;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Looks through a whole file for what the engine's scan would pass over without a word: bad bytes,
 * an empty line, a title among the rows, and a cell whose quote follows a space or an equals sign.
 * It takes eight bytes at a time, and stops only at quotes and line ends.
 */
public final class ByteCheck {
  private static final int CHUNK = 1 << 20;
  private static final long ONES = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7f7f7f7f7f7f7f7fL;

  private final byte delimiter;
  private final byte quote;
  private final int width;

  /** Whole lines, with room to read past the last. */
  private final byte[] bytes;

  /** The same bytes. Copying them in bulk is quicker than asking for each word. */
  private final long[] words;

  private boolean quoted;
  private int closedAt;

  private ByteCheck(Punctuation punctuation, int width, int length) {
    delimiter = (byte) punctuation.delimiter();
    quote = (byte) punctuation.quote();
    this.width = width;
    bytes = new byte[length + Long.BYTES];
    words = new long[bytes.length / Long.BYTES];
  }

  /** Whether a file has none of those. A line of over a megabyte counts against it. */
  static boolean passes(Path file, Punctuation punctuation, int width) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return punctuation.delimiter() < 0x80
          && new ByteCheck(punctuation, width, (int) Math.min(CHUNK, Files.size(file) + 1))
              .read(in);
    }
  }

  /** The same for some whole records. */
  public static boolean passes(byte[] text, int start, int end, Punctuation punctuation, int width)
      throws IOException {
    return new ByteCheck(punctuation, width, end - start + 1)
        .read(new ByteArrayInputStream(text, start, end - start));
  }

  private boolean read(InputStream in) throws IOException {
    int room = bytes.length - Long.BYTES;
    for (int kept = 0; ; ) {
      int length = kept + in.readNBytes(bytes, kept, room - kept);
      int end = length;
      if (length < room) {
        // Empty lines at the very end part nothing.
        while (end > 0 && isLineEnd(bytes[end - 1])) {
          end--;
        }
        return end == 0 || lines(end);
      }
      while (end > 0 && bytes[end - 1] != '\n') {
        end--;
      }
      if (end == 0 || Thread.currentThread().isInterrupted() || !lines(end)) {
        return false;
      }
      kept = length - end;
      System.arraycopy(bytes, end, bytes, 0, kept);
    }
  }

  private boolean lines(int end) {
    int count = (end + Long.BYTES - 1) / Long.BYTES;
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(words, 0, count);
    long quotes = ONES * quote;
    long all = 0;
    closedAt = -2;
    for (int i = 0; i < count; i++) {
      long word = words[i];
      all |= word;
      long stops = Words.matches(word, quotes) | Words.matches(word, ONES * '\n');
      for (; stops != 0; stops &= stops - 1) {
        int stop = i * Long.BYTES + firstByte(stops);
        if (stop < end && !(bytes[stop] == quote ? quoteAt(stop) : quoted || lineEndAt(stop))) {
          return false;
        }
      }
    }
    return (all & ~LOW_BITS) == 0 || Words.isUtf8(bytes, 0, end);
  }

  /**
   * The first byte whose high bit is set. The quick compiler has no instruction that counts bits.
   */
  private static int firstByte(long marks) {
    return (int) ((((marks & -marks) >>> 7) * 0x0001020304050607L) >>> 56);
  }

  private boolean quoteAt(int at) {
    byte before = before(at);
    if (quoted) {
      quoted = false;
      closedAt = at;
      return before != '=' || before(at - 1) != quote || !startsCell(at - 2);
    }
    // The last byte of a byte order mark may stand before the first cell.
    quoted = startsCell(at) || closedAt == at - 1 || (at == 3 && before == (byte) 0xbf);
    if (quoted) {
      return true;
    }
    int start = before == '=' ? at - 1 : at;
    while (!startsCell(start) && (before(start) == ' ' || before(start) == '\t')) {
      start--;
    }
    // Further into a cell, a quote is just text.
    return !startsCell(start);
  }

  private boolean lineEndAt(int at) {
    int end = before(at) == '\r' ? at - 1 : at;
    int empty = 0;
    while (empty < width - 1 && before(end - empty) == delimiter) {
      empty++;
    }
    return !isLineEnd(before(end)) && (width < 3 || empty < width - 1);
  }

  private boolean startsCell(int at) {
    return before(at) == delimiter || isLineEnd(before(at));
  }

  private byte before(int at) {
    return at > 0 ? bytes[at - 1] : (byte) '\n';
  }

  private static boolean isLineEnd(byte each) {
    return each == '\n' || each == '\r';
  }
}
