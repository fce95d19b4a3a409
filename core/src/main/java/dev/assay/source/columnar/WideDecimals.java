package dev.assay.source.columnar;

import static java.util.Objects.requireNonNull;

import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.source.FileScans;
import dev.assay.source.Scratch;
import dev.assay.source.file.InputFile;
import dev.assay.sql.Dialect;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * DuckDB reads a Parquet decimal of more than 38 digits, such as BigQuery's BIGNUMERIC, as a float.
 * So it is shown a copy that calls them plain bytes, from which the digits are worked out.
 */
final class WideDecimals {
  private static final String FUNCTION = "assay_decimal_text";
  private static final int TRAILER_BYTES = 8;

  private WideDecimals() {}

  /** A copy of the file, with each such column as a narrower decimal, or else as text. */
  static InputFile narrowed(
      InputFile file, Scratch scratch, DuckDbEngine engine, List<String> notices)
      throws IOException {
    Path asBytes = scratch.file("parquet");
    Iterator<OptionalInt> scales = copyAsBytes(file.path(), asBytes).iterator();
    engine.defineFunction(FUNCTION, WideDecimals::text);
    String scan = "read_parquet(" + FileScans.path(asBytes) + ", hive_partitioning = false)";
    StringJoiner items = new StringJoiner(", ");
    for (List<@Nullable Object> described : engine.nativeQuery("DESCRIBE SELECT * FROM " + scan)) {
      String name = String.valueOf(described.get(0));
      String type = String.valueOf(described.get(1));
      String column = Dialect.DUCKDB.identifier(name);
      String value = StoredType.withLeaves(column, type, leaf -> asText(leaf, scales.next()));
      if (!value.equals(column)) {
        Optional<DecimalDigits> digits =
            type.equals("BLOB")
                ? Optional.of(digits(value, scan, engine)).filter(DecimalDigits::fit)
                : Optional.empty();
        if (digits.isPresent()) {
          value = "CAST(" + value + " AS " + digits.get().type() + ")";
        } else if (!notices.contains(DecimalDigits.notice(name))) {
          notices.add(DecimalDigits.notice(name));
        }
      }
      items.add(value + " AS " + column);
    }
    Path copy = withPartitions(file.path(), scratch.file("parts"));
    engine.nativeQuery(
        "COPY (SELECT "
            + items
            + " FROM "
            + scan
            + ") TO "
            + DuckDbEngine.string(copy.toString())
            + " (FORMAT parquet)");
    Files.delete(asBytes);
    return file.copiedTo(copy, file.name());
  }

  /**
   * Copies a file with a footer that has no wide decimal. Gives each leaf's scale, if it was one.
   */
  private static List<OptionalInt> copyAsBytes(Path original, Path copy) throws IOException {
    try (FileChannel in = FileChannel.open(original);
        FileChannel out =
            FileChannel.open(copy, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      ByteBuffer trailer = ByteBuffer.allocate(TRAILER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
      in.read(trailer, in.size() - TRAILER_BYTES);
      long footerStart = in.size() - TRAILER_BYTES - trailer.getInt(0);
      FileMetaData footer =
          Util.readFileMetaData(
              new BufferedInputStream(Channels.newInputStream(in.position(footerStart))));
      List<OptionalInt> scales =
          footer.getSchema().stream()
              .filter(SchemaElement::isSetType)
              .map(WideDecimals::unmark)
              .toList();
      ByteArrayOutputStream written = new ByteArrayOutputStream();
      Util.writeFileMetaData(footer, written);
      written.write(trailer.putInt(0, written.size()).array());
      for (long at = 0; at < footerStart; ) {
        at += in.transferTo(at, footerStart - at, out);
      }
      written.writeTo(Channels.newOutputStream(out));
      return scales;
    }
  }

  private static OptionalInt unmark(SchemaElement leaf) {
    if (leaf.getPrecision() <= DecimalDigits.MOST) {
      return OptionalInt.empty();
    }
    int scale = leaf.getScale();
    leaf.unsetConverted_type();
    leaf.unsetLogicalType();
    leaf.unsetPrecision();
    leaf.unsetScale();
    return OptionalInt.of(scale);
  }

  private static String asText(String bytes, OptionalInt scale) {
    return scale.isEmpty()
        ? bytes
        : FUNCTION + "('" + scale.getAsInt() + " ' || hex(" + bytes + "))";
  }

  private static String text(String scaleAndHex) {
    int space = scaleAndHex.indexOf(' ');
    BigInteger unscaled =
        new BigInteger(HexFormat.of().parseHex(scaleAndHex, space + 1, scaleAndHex.length()));
    return new BigDecimal(unscaled, Integer.parseInt(scaleAndHex, 0, space, 10))
        .stripTrailingZeros()
        .toPlainString();
  }

  private static DecimalDigits digits(String text, String scan, DuckDbEngine engine) {
    List<@Nullable Object> most =
        engine
            .nativeQuery(
                "SELECT coalesce(max(length(ltrim(split_part(t, '.', 1), '-0'))), 0), coalesce(max(length(split_part(t, '.', 2))), 0) FROM (SELECT "
                    + text
                    + " AS t FROM "
                    + scan
                    + ")")
            .get(0);
    int scale = ((Number) requireNonNull(most.get(1))).intValue();
    return new DecimalDigits(
        Math.max(scale == 0 ? 1 : 0, ((Number) requireNonNull(most.get(0))).intValue()), scale);
  }

  /** A place for a copy below the same folders, such as {@code day=1}, since those are columns. */
  private static Path withPartitions(Path original, Path folder) throws IOException {
    Path place = folder;
    for (Path part : requireNonNull(original.toAbsolutePath().getParent())) {
      place = part.toString().contains("=") ? place.resolve(part.toString()) : place;
    }
    return Files.createDirectories(place).resolve("data.parquet");
  }
}
