package dev.assay.profile.count.held;

import dev.assay.engine.PackedType;
import dev.assay.profile.measure.CellReader;
import dev.assay.profile.measure.TextDictionary;
import dev.assay.source.type.ColumnTyping;
import dev.assay.spelling.DigitReaders;
import dev.assay.spelling.DigitShape;
import dev.assay.spelling.Spelling;
import dev.assay.sql.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;

/** Reads a column's cells as packed values. A cell that stands for a missing value has none. */
record PackingReader(Spelling spelling, List<String> nullText, Predicate<String> isMissing) {
  PackingReader(Spelling spelling, ColumnTyping typing) {
    this(spelling, typing.nullText(), typing::isMissing);
  }

  PackedType type() {
    return new PackedType(spelling.type());
  }

  /** The value of each text, by its code; empty if one is too large to be packed. */
  Optional<long[]> read(TextDictionary texts) {
    CellReader reader = new CellReader(Type.STRING, Optional.of(spelling));
    PackedType type = type();
    long[] values = new long[texts.size()];
    for (int code = 0; code < values.length; code++) {
      String cell = texts.text(code);
      Object value = isMissing.test(cell) ? null : reader.read(cell);
      values[code] = value == null ? PackedType.NONE : type.pack(value);
      if (value != null && values[code] == PackedType.NONE) {
        return Optional.empty();
      }
    }
    return Optional.of(values);
  }

  /** Reads the cells of one shape by their digits, as far as it can. */
  LongUnaryOperator of(DigitShape shape) {
    LongUnaryOperator reader = DigitReaders.of(spelling, shape);
    long[] missing =
        nullText.stream()
            .flatMap(text -> spelling.read(text).stream())
            .mapToLong(type()::pack)
            .sorted()
            .toArray();
    // A number may be declared missing, as -999 is, and then only its text can tell.
    return missing.length == 0
        ? reader
        : reader.andThen(
            value -> Arrays.binarySearch(missing, value) < 0 ? value : PackedType.NONE);
  }
}
