package dev.assay.profile.count.held;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.engine.PackedType;
import dev.assay.profile.count.ColumnPlan;
import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.profile.measure.TextDictionary;
import dev.assay.profile.measure.ValueStatistics;
import dev.assay.spelling.StoredSpellings;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A column that its source stores with a type. Its cells are the texts that the engine gives. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and is too large to copy.
record TypedColumn(PackedType type, long[] packed) implements HeldColumn {
  /** Engines write floats outside this range each in a way of their own. */
  private static final double LEAST_PLAIN = 1e-4;

  private static final double MOST_PLAIN = 1e15;

  /** A cell is not plainly a value of its column's type, so the engine must judge it. */
  static final class Unplain extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** Reads the cells as a database wrote them. */
  static HeldRows.Stored read(ColumnPlan plan, HeldColumn written) {
    Type type = plan.stored().type();
    PackingReader reader =
        new PackingReader(StoredSpellings.of(type).orElseThrow(), List.of(), cell -> false);
    if (written instanceof CodedColumn coded && coded.texts.size() <= ValueStatistics.FEW) {
      return readFew(plan, coded, reader);
    }
    long[] packed =
        written
            .values(reader)
            .filter(read -> read.odd().isEmpty())
            .orElseThrow(Unplain::new)
            .packed();
    if (type.is(Kind.FLOAT64)) {
      Arrays.stream(packed)
          .filter(value -> value != PackedType.NONE)
          .forEach(TypedColumn::requirePlain);
    }
    return new HeldRows.Stored(
        plan, new TypedColumn(reader.type(), packed), Optional.of(row -> packed[row]));
  }

  private static HeldRows.Stored readFew(
      ColumnPlan plan, CodedColumn written, PackingReader reader) {
    long[] ofCodes =
        plan.stored().type().is(Kind.BOOL)
            ? IntStream.range(0, written.texts.size())
                .mapToLong(code -> truth(written.texts.text(code)))
                .toArray()
            : reader.read(written.texts).orElseThrow(Unplain::new);
    TextDictionary texts = new TextDictionary();
    int[] renamed = new int[ofCodes.length];
    for (int code = 0; code < ofCodes.length; code++) {

      if (ofCodes[code] == PackedType.NONE) {
        throw new Unplain();
      }
      renamed[code] = texts.add(text(reader.type(), ofCodes[code]));
    }
    int[] codes = new int[written.size];
    Arrays.setAll(
        codes,
        row ->
            written.codes[row] == CodedColumn.NULL
                ? CodedColumn.NULL
                : renamed[written.codes[row]]);
    return new HeldRows.Stored(
        plan, CodedColumn.counting(texts, codes), Optional.of(written.through(ofCodes)));
  }

  private static long truth(String cell) {
    return switch (cell) {
      case "t", "true", "1" -> 1;
      case "f", "false", "0" -> 0;
      default -> PackedType.NONE;
    };
  }

  private static void requirePlain(long value) {
    double size = Math.abs(PackedType.unpackFloat(value));
    if (size != 0 && (size < LEAST_PLAIN || size >= MOST_PLAIN)) {
      throw new Unplain();
    }
  }

  private static byte[] text(PackedType type, long value) {
    String text = Values.shown(type.unpack(value));
    if (type.type().is(Kind.FLOAT64)) {
      requirePlain(value);
      text += text.contains(".") ? "" : ".0";
    }
    return text.getBytes(UTF_8);
  }

  @Override
  public byte @Nullable [] utf8(int row) {
    long value = packed[row];
    return value == PackedType.NONE ? null : text(type, value);
  }

  @Override
  public CodedColumn coded() {
    Map<Long, Integer> known = new HashMap<>(Map.of(PackedType.NONE, CodedColumn.NULL));
    TextDictionary texts = new TextDictionary();
    int[] codes = new int[packed.length];
    Arrays.setAll(
        codes, row -> known.computeIfAbsent(packed[row], value -> texts.add(text(type, value))));
    return CodedColumn.counting(texts, codes);
  }

  @Override
  public Optional<PackedColumn> values(PackingReader reader) {
    return Optional.of(values());
  }

  /** They need no reader, and no cell is odd. */
  PackedColumn values() {
    return new PackedColumn(packed, ValueCounts.NONE, ValueCounts.NONE);
  }
}
