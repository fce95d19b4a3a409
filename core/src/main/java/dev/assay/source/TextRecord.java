package dev.assay.source;

import java.util.List;

/**
 * One record of delimited text.
 *
 * @param text as written, without its line end
 * @param standard the same, with quotes as RFC 4180 has them
 * @param unclosed whether a quote opens and is never closed, so that it has no cells
 * @param ended whether a line end follows
 */
record TextRecord(
    long line,
    String text,
    String standard,
    int width,
    boolean unclosed,
    boolean ended,
    boolean strayQuotes,
    Records reader) {
  boolean isFlawed() {
    return unclosed || strayQuotes;
  }

  List<String> cells() {
    return unclosed || text.isEmpty() ? List.of(text) : reader.split(standard);
  }

  int filled() {
    return (int) cells().stream().filter(cell -> !cell.isBlank()).count();
  }

  /** Whether it holds nothing but delimiters and empty quotes, or nothing but spaces. */
  boolean isBlank() {
    if (text.isBlank()) {
      return true;
    }
    char first = text.charAt(0);
    return !unclosed
        && (first == reader.dialect.delimiter() || first == reader.dialect.quote())
        && (text.length() <= width * 3L)
        && cells().stream().allMatch(String::isEmpty);
  }
}
