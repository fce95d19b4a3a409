package dev.assay.sql.runtime;

import dev.assay.sql.type.Values;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The sketch of the HLL_COUNT functions: the smallest hashes of the values. It counts exactly up to
 * its capacity, and beyond that about as well as BigQuery's, whose bytes it does not share.
 */
final class DistinctSketch {
  /** Hashes have 60 bits, which are 15 hexadecimal digits. */
  private static final int DIGITS = 15;

  private static final long MAGIC = 0x61737361792d6b31L;
  private static final int HEAD = Long.BYTES + 2;

  private final byte kind;
  private final byte precision;
  private final long[] hashes;

  private DistinctSketch(int kind, int precision, LongStream hashes) {
    this.kind = (byte) kind;
    this.precision = (byte) precision;
    this.hashes = hashes.sorted().distinct().limit(1L << precision).toArray();
  }

  static DistinctSketch of(String hashes, long precision, String type) {
    return new DistinctSketch(
        type.charAt(0) + type.length(),
        (int) precision,
        IntStream.range(0, hashes.length() / DIGITS)
            .mapToLong(i -> Long.parseLong(hashes, i * DIGITS, (i + 1) * DIGITS, 16)));
  }

  static DistinctSketch read(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (bytes.length < HEAD || (bytes.length - HEAD) % Long.BYTES != 0 || in.getLong() != MAGIC) {
      throw new ValueException(
          "The bytes are not a sketch that Assay made. One of BigQuery's can be read only there.");
    }
    return new DistinctSketch(
        in.get(), in.get(), LongStream.generate(in::getLong).limit(in.remaining() / Long.BYTES));
  }

  /** Of sketches in hexadecimal, with commas between. */
  static DistinctSketch merged(String sketches) {
    List<DistinctSketch> all =
        Stream.of(sketches.split(",", -1)).map(hex -> read(HexFormat.of().parseHex(hex))).toList();
    if (all.stream().anyMatch(each -> each.kind != all.get(0).kind)) {
      throw new ValueException("Sketches of different types cannot be merged.");
    }
    return new DistinctSketch(
        all.get(0).kind,
        all.stream().mapToInt(each -> each.precision).min().orElseThrow(),
        all.stream().flatMapToLong(each -> LongStream.of(each.hashes)));
  }

  Values.Bytes bytes() {
    ByteBuffer out =
        ByteBuffer.allocate(HEAD + hashes.length * Long.BYTES)
            .putLong(MAGIC)
            .put(kind)
            .put(precision);
    out.asLongBuffer().put(hashes);
    return new Values.Bytes(out.array());
  }

  long count() {
    return hashes.length < 1L << precision
        ? hashes.length
        : Math.round((hashes.length - 1) * Math.pow(16, DIGITS) / hashes[hashes.length - 1]);
  }
}
