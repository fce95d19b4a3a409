package dev.assay.source.layout;

import dev.assay.source.ReadOptions;
import java.util.List;

/** The delimiter and quote of text that follows RFC 4180. */
public record Punctuation(char delimiter, char quote) {
  public static final Punctuation STANDARD = new Punctuation(',', '"');

  /** The delimiter of text that has one column. */
  public static final char NO_DELIMITER = '\u001f';

  /** The cells as one record, without a line end. */
  public String join(List<String> cells) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < cells.size(); i++) {
      if (i > 0) {
        text.append(delimiter);
      }
      String cell = cells.get(i);
      text.append(needsQuotes(cell) ? quoted(cell) : cell);
    }
    return text.toString();
  }

  public String quoted(String cell) {
    String mark = String.valueOf(quote);
    return mark + cell.replace(mark, mark + mark) + mark;
  }

  private boolean needsQuotes(String cell) {
    return quote != ReadOptions.NO_QUOTE
        && (cell.indexOf(delimiter) >= 0
            || cell.indexOf(quote) >= 0
            || cell.indexOf('\n') >= 0
            || cell.indexOf('\r') >= 0);
  }
}
