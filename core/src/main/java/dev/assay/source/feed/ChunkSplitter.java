package dev.assay.source.feed;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import dev.assay.source.TextPart.CsvScan;
import dev.assay.source.TextPart.Trust;
import dev.assay.source.feed.ChunkCutter.Chunk;
import dev.assay.source.text.ByteCheck;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Has the CSV library split chunks into cells, and notes where each is. The library gets one
 * character for each byte, so that nothing is decoded and its places are the bytes' own.
 */
final class ChunkSplitter extends CsvCallbackHandler<CellBlock> {
  private final CellBlock block = new CellBlock();

  /** What to add to a place in the library's buffer for the place in the chunk. */
  private int shift;

  /** Whether a chunk has had quotes other than those around cells, or rows like a title. */
  private boolean careful;

  private int cells;
  private int quotedCells;
  private int rowStart;
  private char quote;
  private int quotedEmpty;
  private boolean skipsBlankRows;
  private boolean inHeader;
  private int emptyLines;
  private boolean lastWasEmpty;
  private @Nullable FeedFile file;

  /** The chunk's rows. It throws a {@link CellFeed.Flaw} at whatever is not plainly a row. */
  CellBlock split(Chunk chunk) throws IOException {
    CsvScan scan = chunk.file().scan();
    boolean unchecked = scan.trust() == Trust.UNCHECKED;
    if (!careful) {
      parse(chunk, scan);
      careful = chunk.quotes() != 2 * quotedCells || (unchecked && mayHaveTitle());
    }
    if (unchecked
        && !(careful
            ? ByteCheck.passes(
                chunk.bytes(), chunk.start(), chunk.end(), scan.punctuation(), scan.width())
            : Words.isUtf8(chunk.bytes(), chunk.start(), chunk.end()))) {
      throw new CellFeed.Flaw();
    }
    if (careful) {
      parse(chunk, scan);
    }
    if (!lastWasEmpty
        || (emptyLines > 1 && unchecked)
        || chunk.file().guard().filter(guard -> guard.stops(block)).isPresent()) {
      throw new CellFeed.Flaw();
    }
    return block;
  }

  private boolean mayHaveTitle() {
    int[] lengths = block.lengths;
    for (int row = 0, width = block.width; row < cells && width > 2; row += width) {
      if (lengths[row + 1] == CellBlock.NULL && lengths[row + width - 1] == CellBlock.NULL) {
        return true;
      }
    }
    return false;
  }

  private void parse(Chunk chunk, CsvScan scan) throws IOException {
    begin(chunk, scan);
    // The library takes this for an empty line only if the chunk ends outside quotes.
    chunk.bytes()[chunk.end()] = '\n';
    try (CsvReader<CellBlock> reader =
        CsvReader.builder()
            .fieldSeparator(scan.punctuation().delimiter())
            .quoteCharacter(quote)
            .build(this, new Widened(chunk.start(), chunk.end() + 1))) {
      // No record is ever given, so this reads them all.
      var unused = reader.iterator().hasNext();
    } catch (CsvParseException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new CellFeed.Flaw();
    }
    block.rows = cells / block.width;
  }

  private void begin(Chunk chunk, CsvScan scan) {
    if (!chunk.file().equals(file)) {
      file = chunk.file();
      block.places = file.places().stream().mapToInt(Integer::intValue).toArray();
    }
    block.bytes = chunk.bytes();

    block.width = scan.width();
    quote = scan.punctuation().quote();
    quotedEmpty = scan.trust() == Trust.TIDY_WITH_EMPTY_STRINGS ? 0 : CellBlock.NULL;
    skipsBlankRows = scan.trust() == Trust.BLANK_ROWS;
    inHeader = chunk.opensFile() && scan.header();
    cells = 0;
    emptyLines = 0;
    quotedCells = 0;
  }

  @Override
  protected void beginRecord(long line) {
    rowStart = cells;
  }

  @Override
  protected void addField(char[] buffer, int offset, int length, boolean quoted) {
    if (cells == block.starts.length) {
      block.starts = Arrays.copyOf(block.starts, cells * 4 + 256);
      block.lengths = Arrays.copyOf(block.lengths, cells * 4 + 256);
    }
    block.starts[cells] = offset + shift;
    block.lengths[cells++] = length > 0 ? length : quoted ? quotedEmpty : CellBlock.NULL;
    if (quoted) {
      quotedCells++;
      if (careful) {
        keepUnescaped(buffer, offset, length);
      }
    }
  }

  /** Where the library has made one quote of two, its text replaces the bytes. */
  private void keepUnescaped(char[] buffer, int offset, int length) {
    int end = offset + shift + length;
    for (int i = Words.find(block.bytes, offset + shift, end, quote); i < end; i++) {
      block.bytes[i] = (byte) buffer[i - shift];
    }
  }

  @Override
  protected void setEmpty() {
    emptyLines++;
  }

  @Override
  protected @Nullable CellBlock buildRecord() {
    lastWasEmpty = cells == rowStart;
    if (!lastWasEmpty) {
      if (cells - rowStart != block.width) {
        throw new CellFeed.Flaw();
      }
      if (inHeader || (skipsBlankRows && isBlankRow())) {
        cells = rowStart;
      }
      inHeader = false;
    }
    return null;
  }

  private boolean isBlankRow() {
    for (int cell = rowStart; cell < cells; cell++) {
      if (block.lengths[cell] != CellBlock.NULL) {
        return false;
      }
    }
    return true;
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return cells - rowStart;
  }

  @Override
  protected void setComment(char[] buffer, int offset, int length) {
    throw new IllegalStateException("The reader knows no comments.");
  }

  /** The chunk's bytes, each as one character. */
  private final class Widened extends Reader {
    private final int end;
    private int next;

    Widened(int start, int end) {
      next = start;
      this.end = end;
    }

    @Override
    public int read(char[] buffer, int offset, int wanted) {
      byte[] bytes = block.bytes;
      int distance = next - offset;
      int count = Math.min(wanted, end - next);
      for (int i = offset; i < offset + count; i++) {
        buffer[i] = (char) (bytes[i + distance] & 0xff);
      }
      shift = distance;
      next += count;
      return count == 0 ? -1 : count;
    }

    @Override
    public void close() {}
  }
}
