package dev.assay.profile.count.held;

import dev.assay.engine.PackedType;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.profile.measure.TextDictionary;
import dev.assay.spelling.DigitShape;
import dev.assay.sql.runtime.Texts;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column of many numbers or times, as each row's {@link DigitShape} and its digits. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and is too large to copy.
record ShapedColumn(CodedColumn shapes, long[] digits) implements HeldColumn {
  @Override
  public byte @Nullable [] utf8(int row) {
    int code = shapes.codes[row];
    return code == CodedColumn.NULL ? null : DigitShape.fill(shapes.texts.utf8(code), digits[row]);
  }

  @Override
  public CodedColumn coded() {
    TextDictionary texts = new TextDictionary();
    int[] codes = new int[shapes.size];
    Arrays.setAll(codes, row -> codeIn(texts, row));
    return CodedColumn.counting(texts, codes);
  }

  /** The pattern of all cells of a shape. */
  String pattern(int shape) {
    return Texts.pattern(new DigitShape(shapes.texts.utf8(shape)).example());
  }

  private int codeIn(TextDictionary texts, int row) {
    byte[] cell = utf8(row);
    return cell == null ? CodedColumn.NULL : texts.add(cell);
  }

  @Override
  public Optional<PackedColumn> values(PackingReader reader) {
    DigitShape[] known = new DigitShape[shapes.texts.size()];
    Arrays.setAll(known, code -> new DigitShape(shapes.texts.utf8(code)));
    LongUnaryOperator[] readers =
        Stream.of(known).map(reader::of).toArray(LongUnaryOperator[]::new);
    long[] packed = new long[shapes.size];
    IntStream.Builder left = IntStream.builder();
    for (int row = 0; row < packed.length; row++) {
      int code = shapes.codes[row];
      packed[row] =
          code == CodedColumn.NULL ? PackedType.NONE : readers[code].applyAsLong(digits[row]);
      if (code != CodedColumn.NULL && packed[row] == PackedType.NONE) {
        left.add(row);
      }
    }
    Map<String, Long> patterns = new HashMap<>();
    for (int code = 0; code < known.length; code++) {
      patterns.merge(pattern(code), shapes.rowsOf(code), Long::sum);
    }
    return readAsText(left.build().toArray(), reader, packed)
        .map(odd -> new PackedColumn(packed, odd, without(odd.by(Texts::pattern), patterns)));
  }

  /**
   * Gives their values to the rows that digits do not settle, and returns the cells that have none.
   */
  private Optional<ValueCounts> readAsText(int[] rows, PackingReader reader, long[] packed) {
    TextDictionary texts = new TextDictionary();
    CodedColumn cells =
        CodedColumn.counting(texts, Arrays.stream(rows).map(row -> codeIn(texts, row)).toArray());
    return reader
        .read(texts)
        .map(
            values -> {
              for (int i = 0; i < rows.length; i++) {
                packed[rows[i]] = values[cells.codes[i]];
              }
              return cells.counted().takeOut(code -> values[code] == PackedType.NONE).listed();
            });
  }

  private static ValueCounts without(ValueCounts some, Map<String, Long> all) {
    all.replaceAll((pattern, rows) -> rows - some.count(pattern));
    all.values().removeIf(rows -> rows == 0);
    return ValueCounts.of(all);
  }
}
