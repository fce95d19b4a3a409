package dev.assay.profile.count.held;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import dev.assay.engine.PackedType;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.profile.measure.CountedTexts;
import dev.assay.profile.measure.TextDictionary;
import dev.assay.profile.measure.ValueStatistics;
import dev.assay.source.feed.Words;
import dev.assay.sql.runtime.Texts;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A column as its different texts, and each row's code among them. */
final class CodedColumn implements HeldColumn {
  static final int NULL = TextDictionary.NULL;

  final TextDictionary texts;

  /** Each row's code. The array may be longer. */
  final int[] codes;

  final int size;

  /** The rows of each code. */
  private final long[] rows;

  /** The texts as arrays of their own, where they are few. */
  private final Supplier<byte[][]> arrays = Suppliers.memoize(this::arrays);

  CodedColumn(TextDictionary texts, int[] codes, int size, long[] rows) {
    this.size = size;
    texts.seal();
    this.texts = texts;
    this.codes = codes;
    this.rows = rows;
  }

  static CodedColumn counting(TextDictionary texts, int[] codes) {
    long[] rows = new long[texts.size()];
    for (int code : codes) {
      if (code != NULL) {
        rows[code]++;
      }
    }
    return new CodedColumn(texts, codes, codes.length, rows);
  }

  long rowsOf(int code) {
    return rows[code];
  }

  CountedTexts counted() {
    return new CountedTexts(texts, rows.clone());
  }

  @Override
  public byte @Nullable [] utf8(int row) {
    int code = codes[row];
    if (code == NULL) {
      return null;
    }
    return texts.size() <= ValueStatistics.FEW ? arrays.get()[code] : texts.utf8(code);
  }

  private byte[][] arrays() {
    return IntStream.range(0, texts.size()).mapToObj(texts::utf8).toArray(byte[][]::new);
  }

  @Override
  public CodedColumn coded() {
    return this;
  }

  /** For each row, what its code has in this array. */
  IntToLongFunction through(long[] ofCodes) {
    return row -> codes[row] == NULL ? PackedType.NONE : ofCodes[codes[row]];
  }

  @Override
  public Optional<PackedColumn> values(PackingReader reader) {
    return reader
        .read(texts)
        .map(
            ofCodes -> {
              long[] packed = new long[size];
              Arrays.setAll(packed, through(ofCodes));
              CountedTexts values = counted();
              ValueCounts odd = values.takeOut(code -> ofCodes[code] == PackedType.NONE).listed();
              return new PackedColumn(packed, odd, values.by(Texts::pattern));
            });
  }

  /**
   * The rows of each text that has this place among a cell's fields, if there are at most so many.
   */
  Optional<ValueCounts> fields(String delimiter, int index, int most) {
    byte[] mark = Arrays.copyOf(delimiter.getBytes(UTF_8), Words.SPARE);
    TextDictionary fields = new TextDictionary();
    long[] counts = new long[most + 1];
    for (int code = 0; code < rows.length && fields.size() <= most; code++) {
      byte[] page = texts.page(code);
      int start = texts.start(code);
      int end = start + texts.length(code);
      for (int i = 0; i < index && start <= end; i++) {
        start = find(page, start, end, mark, delimiter.length()) + delimiter.length();
      }
      if (start <= end) {
        int length = find(page, start, end, mark, delimiter.length()) - start;
        counts[fields.add(page, start, length)] += rows[code];
      }
    }
    return fields.size() > most
        ? Optional.empty()
        : Optional.of(new CountedTexts(fields, counts).listed());
  }

  /** Marks the rows whose code passes a test, which is tried once on each, and on NULL. */
  void mark(IntPredicate test, BitSet marked) {
    boolean[] passes = new boolean[rows.length + 1];
    for (int code = NULL; code < rows.length; code++) {
      passes[code + 1] = test.test(code);
    }
    for (int row = 0; row < size; row++) {
      if (passes[codes[row] + 1]) {
        marked.set(row);
      }
    }
  }

  /** Whether a code is that of one of some texts. */
  IntPredicate isAmong(Set<String> wanted) {
    TextDictionary known = new TextDictionary();
    BitSet lengths = new BitSet();
    wanted.forEach(text -> lengths.set(known.length(known.add(text.getBytes(UTF_8)))));
    return code ->
        code != NULL
            && lengths.get(texts.length(code))
            && known.contains(texts.page(code), texts.start(code), texts.length(code));
  }

  IntPredicate hasPattern(String pattern) {
    byte[] wanted = pattern.getBytes(UTF_8);
    byte[] own = new byte[wanted.length * 4];
    return code ->
        code != NULL
            && texts.length(code) >= wanted.length
            && texts.length(code) <= own.length
            && Arrays.equals(
                own,
                0,
                Texts.pattern(texts.page(code), texts.start(code), texts.length(code), own, 0),
                wanted,
                0,
                wanted.length);
  }

  private static int find(byte[] page, int start, int end, byte[] mark, int length) {
    int at = Words.find(page, start, end, (char) mark[0]);
    while (at + length <= end
        && length > 1
        && Words.sameBytes(page, at, mark, 0, length) < length) {
      at = Words.find(page, at + 1, end, (char) mark[0]);
    }
    return at + length <= end ? at : end;
  }
}
