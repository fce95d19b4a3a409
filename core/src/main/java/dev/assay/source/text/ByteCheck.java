package dev.assay.source.text;

import dev.assay.source.feed.Words;
import dev.assay.source.layout.Punctuation;
import dev.assay.source.layout.Subtotals;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Looks through a whole file for what the engine's scan would pass over without a word: bad bytes,
 * an empty line, a title or a subtotal among the rows, and a cell whose quote follows a space or an
 * equals sign. It takes eight bytes at a time, and stops only at quotes and line ends.
 */
public final class ByteCheck {
  private static final int CHUNK = 1 << 20;
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private final byte delimiter;
  private final byte quote;
  private final int width;

  /** Whole records, with room to read past the last. */
  private final byte[] bytes;

  /** The same bytes. Copying them in bulk is quicker than asking for each word. */
  private final long[] words;

  private boolean quoted;
  private int closedAt;
  private int recordStart;

  /** Whether the record is a header, which may well have a column named Total. */
  private boolean inHeader;

  private ByteCheck(Punctuation punctuation, int width, int length, boolean header) {
    inHeader = header;
    delimiter = (byte) punctuation.delimiter();
    quote = (byte) punctuation.quote();
    this.width = width;
    bytes = new byte[length + Words.SPARE];
    words = new long[bytes.length / Long.BYTES];
  }

  /** Whether a file has none of those. A record of over a megabyte counts against it. */
  static boolean passes(Path file, Punctuation punctuation, int width) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return punctuation.delimiter() < 0x80
          && new ByteCheck(punctuation, width, (int) Math.min(CHUNK, Files.size(file) + 1), true)
              .read(in);
    }
  }

  /** The same for some whole records, of which the first may be a header. */
  public static boolean passes(byte[] text, int start, int end, Punctuation punctuation, int width)
      throws IOException {
    return new ByteCheck(punctuation, width, end - start + 1, true)
        .read(new ByteArrayInputStream(text, start, end - start));
  }

  private boolean read(InputStream in) throws IOException {
    int room = bytes.length - Words.SPARE;
    for (int kept = 0; ; ) {
      int length = kept + in.readNBytes(bytes, kept, room - kept);
      int end = length;
      if (length < room) {
        // Empty lines at the very end part nothing.
        while (end > 0 && isLineEnd(bytes[end - 1])) {
          end--;
        }
        return end == 0 || (lines(end) && !isSubtotal(end));
      }
      while (end > 0 && bytes[end - 1] != '\n') {
        end--;
      }
      if (Thread.currentThread().isInterrupted() || !lines(end) || recordStart == 0) {
        return false;
      }
      kept = length - recordStart;
      System.arraycopy(bytes, recordStart, bytes, 0, kept);
    }
  }

  private boolean lines(int end) {
    int count = (end + Long.BYTES - 1) / Long.BYTES;
    long[] words = this.words;
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(words, 0, count);
    long quotes = ONES * quote;
    long all = 0;
    closedAt = -2;
    quoted = false;
    recordStart = 0;
    for (int i = 0; i < count; i++) {
      long word = words[i];
      all |= word;
      // A borrow may also mark the byte after a stop.
      long stops = (((word ^ quotes) - ONES) | ((word ^ (ONES * '\n')) - ONES)) & ~word & HIGH_BITS;
      for (; stops != 0; stops &= stops - 1) {
        int stop = i * Long.BYTES + firstByte(stops);
        if (stop < end && !stopAt(stop)) {
          return false;
        }
      }
    }
    return (all & HIGH_BITS) == 0 || Words.isUtf8(bytes, 0, end);
  }

  /**
   * The first byte whose high bit is set. The quick compiler has no instruction that counts bits.
   */
  private static int firstByte(long marks) {
    return (int) ((((marks & -marks) >>> 7) * 0x0001020304050607L) >>> 56);
  }

  private boolean stopAt(int at) {
    return bytes[at] == quote ? quoteAt(at) : quoted || bytes[at] != '\n' || lineEndAt(at);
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
    boolean isRow = !isLineEnd(before(end)) && (width < 3 || empty < width - 1) && !isSubtotal(end);
    recordStart = at + 1;
    inHeader = false;
    return isRow;
  }

  /** Whether the record that ends here has a subtotal's label. Quotes within one change nothing. */
  private boolean isSubtotal(int end) {
    int start = recordStart;
    for (int cell = 0; cell < Subtotals.LABEL_COLUMNS && start < end && !inHeader; cell++) {
      int quotes = bytes[start] == quote ? 1 : 0;
      start += quotes;
      int stop = quotes == 0 ? next(delimiter, start, end) : closingQuote(start, end);
      if (start < stop && Subtotals.startsLabel(bytes[start] & 0xff)) {
        return Subtotals.isLabel(bytes, start, stop - start);
      }
      start = stop + quotes + 1;
    }
    return false;
  }

  private int closingQuote(int start, int end) {
    int at = Words.find(bytes, start, end, (char) quote);
    while (at + 1 < end && bytes[at + 1] == quote) {
      at = Words.find(bytes, at + 2, end, (char) quote);
    }
    return at;
  }

  /** A row's first cells are too short to gain from words. */
  private int next(byte wanted, int at, int end) {
    byte[] text = bytes;
    while (at < end && text[at] != wanted) {
      at++;
    }
    return at;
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
