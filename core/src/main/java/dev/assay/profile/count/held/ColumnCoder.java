package dev.assay.profile.count.held;

import dev.assay.profile.measure.TextDictionary;
import dev.assay.profile.measure.ValueStatistics;
import dev.assay.source.feed.CellBlock;
import dev.assay.spelling.DigitShape;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Codes one column. Each thread has a dictionary of its own and fills in the rows of its blocks,
 * and in the end the dictionaries merge.
 */
final class ColumnCoder {
  /** Some rows that one thread has coded. */
  record Span(int thread, int first, int rows) {}

  private final int column;
  private final boolean byShape;
  private final List<TextDictionary> dictionaries;
  private int[] codes = {};

  /** Each row's digits, if the codes are of shapes. */
  private long[] digits = {};

  ColumnCoder(int column, boolean byShape, int threads) {
    this.column = column;
    this.byShape = byShape;
    dictionaries = Stream.generate(TextDictionary::new).limit(threads).collect(Collectors.toList());
  }

  /** A shaped cell will have a value too. */
  int bytesARow() {
    return byShape ? Integer.BYTES + 2 * Long.BYTES : Integer.BYTES;
  }

  long bytesOfTexts(int thread) {
    return dictionaries.get(thread).memory();
  }

  /** Whether it has too many cells to list, as one thread's dictionary may already show. */
  boolean hasMany() {
    return byShape || dictionaries.get(0).size() > ValueStatistics.FEW;
  }

  /** No thread may be coding meanwhile. */
  void makeRoomFor(int rows) {
    codes = Arrays.copyOf(codes, rows);
    digits = byShape ? Arrays.copyOf(digits, rows) : digits;
  }

  void code(CellBlock block, Span span) {
    int first = block.first(column);
    if (first < 0) {
      Arrays.fill(codes, span.first, span.first + span.rows, TextDictionary.NULL);
      return;
    }
    if (byShape) {
      byte[] bytes = block.bytes();
      int[] starts = block.starts();
      int[] lengths = block.lengths();
      for (int row = 0, cell = first; row < span.rows; row++, cell += block.width()) {
        digits[span.first + row] = DigitShape.strip(bytes, starts[cell], lengths[cell]);
      }
    }
    dictionaries.get(span.thread).addAll(block, first, codes, span.first);
  }

  /** The column, once these spans have covered all its rows. */
  HeldColumn merge(Collection<Span> spans, int rows) {
    TextDictionary texts = dictionaries.get(0);
    List<int[]> merged = texts.absorb(dictionaries.subList(1, dictionaries.size()));
    dictionaries.clear();
    long[] counts = new long[texts.size()];
    for (Span span : spans) {
      count(span, span.thread == 0 ? null : merged.get(span.thread - 1), counts);
    }
    CodedColumn coded = new CodedColumn(texts, codes, rows, counts);
    return byShape ? new ShapedColumn(coded, digits) : coded;
  }

  private void count(Span span, int @Nullable [] merged, long[] counts) {
    int[] all = codes;
    for (int row = span.first, end = row + span.rows; row < end; row++) {
      int code = all[row];
      if (code != TextDictionary.NULL) {
        if (merged != null) {
          code = merged[code];
          all[row] = code;
        }
        counts[code]++;
      }
    }
  }
}
