package dev.assay.source.text;

import dev.assay.source.file.Encodings;
import dev.assay.source.layout.RawRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One record of delimited text. Most are copied whole, so cells are split only on demand. */
final class TextRecord implements RawRow {
  /** How its quotes are written. */
  enum Quotes {
    STANDARD,
    /** In a way that is clear and not standard: after spaces, with backslashes, or as a formula. */
    UNUSUAL,
    /** Some are only text. */
    STRAY,
    /** One opens and is never closed, so that the record has no cells. */
    UNCLOSED
  }

  private final long line;
  private final String text;
  private final String standard;
  private final int width;
  private final Quotes quotes;
  private final boolean ended;
  private final TextRecords reader;
  private @Nullable List<String> cells;

  /** {@code standard} is the text, with its quotes as RFC 4180 has them. */
  TextRecord(
      long line,
      String text,
      String standard,
      int width,
      Quotes quotes,
      boolean ended,
      TextRecords reader) {
    this.line = line;
    this.text = text;
    this.standard = standard;
    this.width = quotes == Quotes.UNCLOSED ? 1 : width;
    this.quotes = quotes;
    this.ended = ended;
    this.reader = reader;
  }

  @Override
  public boolean hasStrayQuotes() {
    return quotes == Quotes.STRAY || quotes == Quotes.UNCLOSED;
  }

  /** Whether a strict reader would give the same cells. */
  boolean isStandard() {
    return quotes == Quotes.STANDARD;
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public List<String> cells() {
    if (cells == null) {
      cells = quotes == Quotes.UNCLOSED || text.isEmpty() ? List.of(text) : reader.split(standard);
    }
    return cells;
  }

  @Override
  public String text() {
    return text;
  }

  @Override
  public String standardText() {
    return standard;
  }

  @Override
  public boolean ended() {
    return ended;
  }

  @Override
  public @Nullable Flaw flaw() {
    if (quotes == Quotes.UNCLOSED) {
      return Flaw.OPEN_QUOTE;
    }
    return text.indexOf(Encodings.BAD_BYTES) >= 0 ? Flaw.BAD_BYTES : null;
  }

  /** Whether it holds nothing but delimiters and empty quotes, or nothing but spaces. */
  @Override
  public boolean isBlank() {
    if (text.isBlank()) {
      return true;
    }
    char first = text.charAt(0);
    return quotes != Quotes.UNCLOSED
        && (first == reader.dialect().delimiter() || first == reader.dialect().quote())
        && text.length() <= width * 3L
        && cells().stream().allMatch(String::isEmpty);
  }
}
