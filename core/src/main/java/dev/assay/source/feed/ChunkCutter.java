package dev.assay.source.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.assay.source.ReadOptions;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts files into chunks of whole lines, one after another. A line break inside quotes is no place
 * to cut, which the count of quotes before it tells. {@link ChunkSplitter} proves each cut.
 */
final class ChunkCutter implements Closeable {
  private static final byte[] BYTE_ORDER_MARK = "\ufeff".getBytes(UTF_8);

  /** Longer than any line may be, so that a quote that is only text has spoiled the count. */
  private static final int MOST_BYTES = 8 << 20;

  /** Bytes that end in a line break. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and is too large to copy.
  record Chunk(
      FeedFile file,
      int sequence,
      byte[] bytes,
      int start,
      int end,
      int quotes,
      boolean opensFile) {}

  private final List<FeedFile> files;
  private final long[] sizes;
  private final int size;
  private final long total;
  private volatile long done;

  private @Nullable FeedFile file;
  private InputStream in = InputStream.nullInputStream();
  private byte[] rest = new byte[0];
  private int begun;
  private int sequence;

  /** The quotes in the chunk that was cut last. */
  private int quotes;

  ChunkCutter(List<FeedFile> files, int size) {
    this(
        files,
        files.stream().mapToLong(each -> each.scan().path().toFile().length()).toArray(),
        size);
  }

  private ChunkCutter(List<FeedFile> files, long[] sizes, int size) {
    this.files = files;
    this.sizes = sizes;
    this.size = size;
    total = Arrays.stream(sizes).sum();
  }

  long total() {
    return total;
  }

  /** The share of the bytes that are cut. */
  double progress() {
    return Math.min(1, (double) done / Math.max(1, total));
  }

  /** The next chunk, in this array if it has room; null at the end. */
  @Nullable Chunk next(byte[] array) throws IOException {
    ChunkCutter own;
    synchronized (this) {
      if (file != null || begun == files.size() || sizes[begun] >= size) {
        return file == null && begun == files.size() ? null : cutNext(array);
      }
      // A file of one chunk is read without keeping the other threads waiting.
      done += sizes[begun];
      own = new ChunkCutter(List.of(files.get(begun)), new long[] {sizes[begun++]}, size);
      own.sequence = sequence++;
    }
    try (own) {
      Chunk whole = own.cutNext(array);
      if (own.file != null) {
        throw new CellFeed.Flaw();
      }
      return whole;
    }
  }

  private synchronized Chunk cutNext(byte[] array) throws IOException {
    boolean opens = file == null;
    if (opens) {
      file = files.get(begun++);
      in = new FileInputStream(file.scan().path().toFile());
    }
    FeedFile own = requireNonNull(file);
    char quote = own.scan().punctuation().quote();
    byte[] bytes = withRoom(array, rest.length + size);
    System.arraycopy(rest, 0, bytes, 0, rest.length);
    int filled = rest.length;
    int end = 0;
    for (int wanted = size; end == 0; wanted = filled) {
      if (filled > MOST_BYTES) {
        throw new CellFeed.Flaw();
      }
      bytes = withRoom(bytes, filled + wanted);
      int read = in.readNBytes(bytes, filled, wanted);
      filled += read;
      done += read;
      end = read < wanted ? finish(bytes, filled, quote) : cut(bytes, filled, quote);
    }
    rest = file == null ? new byte[0] : Arrays.copyOfRange(bytes, end, filled);
    boolean marked = opens && own.scan().trust().isUsersFile() && startsWithMark(bytes);
    return new Chunk(
        own, sequence++, bytes, marked ? BYTE_ORDER_MARK.length : 0, end, quotes, opens);
  }

  private static boolean startsWithMark(byte[] bytes) {
    return Arrays.equals(
        bytes, 0, BYTE_ORDER_MARK.length, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length);
  }

  private static byte[] withRoom(byte[] bytes, int length) {
    return bytes.length >= length + Words.SPARE
        ? bytes
        : Arrays.copyOf(bytes, length + length / 8 + Words.SPARE);
  }

  /** Ends a file with just one line break. */
  private int finish(byte[] bytes, int filled, char quote) throws IOException {
    quotes = count(bytes, filled, quote);
    close();
    file = null;
    while (filled > 0 && isBreak(bytes[filled - 1])) {
      filled--;
    }
    bytes[filled] = '\n';
    return filled + 1;
  }

  /**
   * The place after the last line break that is outside quotes; 0 if there is none. The breaks at
   * the very end are left, since they may be the empty lines that end the file.
   */
  private int cut(byte[] bytes, int filled, char quote) {
    int end = filled;
    while (end > 0 && isBreak(bytes[end - 1])) {
      end--;
    }
    quotes = count(bytes, end, quote);
    for (; end > 0 && (bytes[end - 1] != '\n' || quotes % 2 != 0); end--) {
      quotes -= quotes > 0 && bytes[end - 1] == quote ? 1 : 0;
    }
    return end;
  }

  private static int count(byte[] bytes, int end, char quote) {
    return quote == ReadOptions.NO_QUOTE ? 0 : Words.count(bytes, 0, end, quote);
  }

  private static boolean isBreak(byte character) {
    return character == '\n' || character == '\r';
  }

  @Override
  public synchronized void close() throws IOException {
    in.close();
  }
}
