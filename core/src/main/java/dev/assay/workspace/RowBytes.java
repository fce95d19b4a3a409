package dev.assay.workspace;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.runtime.Moments;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Rows of Java values as bytes, and back. */
final class RowBytes {
  private static final int NULL = 0xff;
  private static final List<Kind> KINDS = List.of(Kind.values());

  private RowBytes() {}

  /** Empty if a value is of a rare type that has no form here. */
  static Optional<byte[]> write(List<@Nullable Object[]> rows) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      write(new DataOutputStream(bytes), rows.stream().map(Arrays::asList).toList());
      return Optional.of(bytes.toByteArray());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  static List<@Nullable Object[]> read(byte[] bytes) {
    try {
      return ((List<?>) requireNonNull(read(new DataInputStream(new ByteArrayInputStream(bytes)))))
          .stream().<@Nullable Object[]>map(row -> ((List<?>) row).toArray()).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write(DataOutputStream out, @Nullable Object value) throws IOException {
    Kind kind =
        value instanceof List
            ? Kind.ARRAY
            : value instanceof Values.Struct
                ? Kind.STRUCT
                : value instanceof BigDecimal ? Kind.NUMERIC : Values.typeOf(value).kind();
    out.write(value == null ? NULL : KINDS.indexOf(kind));
    if (value == null) {
      return;
    }
    switch (kind) {
      case INT64 -> out.writeLong((Long) value);
      case STRING, BOOL, FLOAT64, NUMERIC -> out.writeUTF(value.toString());
      case DATE, TIME, DATETIME, TIMESTAMP -> out.writeLong(Moments.micros(value));
      case ARRAY -> {
        out.writeInt(((List<?>) value).size());
        for (Object element : (List<?>) value) {
          write(out, element);
        }
      }
      case STRUCT -> {
        write(out, ((Values.Struct) value).names());
        write(out, ((Values.Struct) value).values());
      }
      case BIGNUMERIC, BYTES, INTERVAL, JSON, GEOGRAPHY ->
          throw new IOException("No form for " + kind);
    }
  }

  private static @Nullable Object read(DataInputStream in) throws IOException {
    int tag = in.read();
    if (tag == NULL) {
      return null;
    }
    return switch (KINDS.get(tag)) {
      case INT64 -> in.readLong();
      case STRING -> in.readUTF();
      case BOOL -> Boolean.valueOf(in.readUTF());
      case FLOAT64 -> Double.valueOf(in.readUTF());
      case NUMERIC -> new BigDecimal(in.readUTF());
      case DATE, TIME, DATETIME, TIMESTAMP -> Moments.ofMicros(in.readLong(), KINDS.get(tag));
      case ARRAY -> {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int count = in.readInt(); count > 0; count--) {
          elements.add(read(in));
        }
        yield elements;
      }
      case STRUCT ->
          new Values.Struct(
              ((List<?>) requireNonNull(read(in))).stream().map(String::valueOf).toList(),
              new ArrayList<>((List<?>) requireNonNull(read(in))));
      case BIGNUMERIC, BYTES, INTERVAL, JSON, GEOGRAPHY ->
          throw new IOException("No form for " + KINDS.get(tag));
    };
  }
}
