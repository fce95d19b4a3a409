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
import java.util.Optional;
import java.util.function.LongUnaryOperator;

/** Reads a column's cells as packed values. A cell that stands for a missing value has none. */
record PackingReader(Spelling spelling, ColumnTyping typing) {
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
      Object value = typing.isMissing(cell) ? null : reader.read(cell);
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
        typing.nullText().stream()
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
