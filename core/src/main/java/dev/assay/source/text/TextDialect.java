package dev.assay.source.text;

import dev.assay.source.ReadOptions;
import dev.assay.source.layout.Punctuation;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * How the cells of delimited text are told apart.
 *
 * @param backslashes whether a backslash escapes a quote inside quotes
 * @param spaced whether a space follows each delimiter, and is no part of the cell
 * @param singlyToo whether some cells are in single quotes, beside those in double ones
 */
record TextDialect(
    char delimiter, char quote, boolean backslashes, boolean spaced, boolean singlyToo) {
  TextDialect(char delimiter, char quote) {
    this(delimiter, quote, false, false, false);
  }

  /** Whether even a line without its quote may need rewriting. */
  boolean rewritesAnyLine() {
    return spaced || singlyToo;
  }

  Punctuation punctuation() {
    return new Punctuation(delimiter, quote);
  }

  /** The first records of a text. */
  List<TextRecord> records(String text, int most) throws IOException {
    TextRecords reader = new TextRecords(new StringReader(text), this, "");
    List<TextRecord> records = new ArrayList<>();
    for (TextRecord record; records.size() < most && (record = reader.next()) != null; ) {
      records.add(record);
    }
    return records;
  }

  ReadOptions options(Charset encoding) {
    ReadOptions options = ReadOptions.of(Map.of("encoding", encoding, "quote", quote));
    return delimiter == Punctuation.NO_DELIMITER
        ? options
        : options.with(Map.of("delimiter", delimiter));
  }

  String describe() {
    return switch (delimiter) {
          case ',' -> "comma-separated text";
          case ';' -> "semicolon-separated text";
          case '\t' -> "tab-separated text";
          case '|' -> "pipe-separated text";
          case '\1' -> "text separated by the character 1";
          case Punctuation.NO_DELIMITER -> "text of one column";
          default -> "text separated by '" + delimiter + "'";
        }
        + (spaced ? " with a space before each cell" : "")
        + (singlyToo ? " in single and double quotes" : "");
  }
}
