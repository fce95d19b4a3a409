package dev.assay.source.columnar;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.assay.source.file.Compression;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** The buffers of some Arrow rows. They are taken column by column, each with its parts. */
final class ArrowBatch {
  private static final int VIEW_BYTES = 16;
  private static final int LONGEST_INLINE = 12;

  /** The values of one field. */
  interface ValueWriter {
    void write(int index, JsonGenerator out) throws IOException;
  }

  /** The values that codes stand for. A later batch may add to them. */
  record Dictionary(@Nullable Dictionary earlier, ValueWriter values, int length) {
    int size() {
      return length + (earlier == null ? 0 : earlier.size());
    }

    void write(int code, JsonGenerator out) throws IOException {
      int start = size() - length;
      if (earlier != null && code < start) {
        earlier.write(code, out);
      } else {
        values.write(Objects.checkIndex(code - start, length), out);
      }
    }
  }

  private final RecordBatch header;
  private final ByteBuffer body;
  private final Map<Long, Dictionary> dictionaries;
  private int nodes;
  private int buffers;
  private int views;

  ArrowBatch(RecordBatch header, ByteBuffer body, Map<Long, Dictionary> dictionaries) {
    this.header = header;
    this.body = body;
    this.dictionaries = dictionaries;
  }

  static boolean isSet(ByteBuffer bits, int index) {
    return (bits.get(index / Byte.SIZE) >> (index % Byte.SIZE) & 1) == 1;
  }

  /** The next field's values, which may be stored as codes. */
  ValueWriter next(ArrowField field) throws IOException {
    DictionaryEncoding encoding = field.stored().dictionary();
    if (encoding == null) {
      return decoded(field);
    }
    UnaryOperator<ValueWriter> nullable = validity();
    ByteBuffer codes = buffer();
    Int type = encoding.indexType();
    int bits = type == null ? Integer.SIZE : type.bitWidth();
    Dictionary dictionary =
        dictionaries.getOrDefault(encoding.id(), new Dictionary(null, (i, out) -> {}, 0));
    return nullable.apply(
        (i, out) -> dictionary.write((int) ArrowField.whole(codes, i, bits, false), out));
  }

  /** The next field's values, stored as themselves. */
  ValueWriter decoded(ArrowField field) throws IOException {
    if (field.kind() == Type.Null) {
      nodes++;
      return (i, out) -> out.writeNull();
    }
    return validity()
        .apply(
            switch (field.kind()) {
              case Type.Utf8, Type.Binary -> strings(field, offsets(Integer.SIZE), buffer());
              case Type.LargeUtf8, Type.LargeBinary -> strings(field, offsets(Long.SIZE), buffer());
              case Type.Utf8View, Type.BinaryView -> views(field);
              case Type.List, Type.Map ->
                  lists(offsets(Integer.SIZE), next(field.children().get(0)));
              case Type.LargeList -> lists(offsets(Long.SIZE), next(field.children().get(0)));
              case Type.FixedSizeList ->
                  lists(i -> i * field.listSize(), next(field.children().get(0)));
              case Type.Struct_ -> structs(field);
              default -> scalars(field.scalars(), buffer());
            });
  }

  /** Takes a field's bits for NULL, and gives what applies them to its values. */
  private UnaryOperator<ValueWriter> validity() throws IOException {
    FieldNode node = header.nodes(Objects.checkIndex(nodes++, header.nodesLength()));
    ByteBuffer valid = buffer();
    if (node.nullCount() == 0) {
      return values -> values;
    }
    return values ->
        (i, out) -> {
          if (isSet(valid, i)) {
            values.write(i, out);
          } else {
            out.writeNull();
          }
        };
  }

  private static ValueWriter scalars(ArrowField.Scalars scalars, ByteBuffer values) {
    return (i, out) -> out.writeString(scalars.text(values, i));
  }

  private IntUnaryOperator offsets(int bits) throws IOException {
    ByteBuffer offsets = buffer();
    return i -> Math.toIntExact(ArrowField.whole(offsets, i, bits, true));
  }

  private static ValueWriter strings(ArrowField field, IntUnaryOperator offsets, ByteBuffer data) {
    return (i, out) ->
        out.writeString(
            field.text(
                data, offsets.applyAsInt(i), offsets.applyAsInt(i + 1) - offsets.applyAsInt(i)));
  }

  /** A view has a length, and then a short string itself or the place of a long one. */
  private ValueWriter views(ArrowField field) throws IOException {
    ByteBuffer entries = buffer();
    List<ByteBuffer> data = new ArrayList<>();
    for (long count = header.variadicBufferCounts(views++); count > 0; count--) {
      data.add(buffer());
    }
    return (i, out) -> {
      int at = i * VIEW_BYTES;
      int length = entries.getInt(at);
      out.writeString(
          length <= LONGEST_INLINE
              ? field.text(entries, at + 4, length)
              : field.text(data.get(entries.getInt(at + 8)), entries.getInt(at + 12), length));
    };
  }

  private static ValueWriter lists(IntUnaryOperator offsets, ValueWriter elements) {
    return (i, out) -> {
      out.writeStartArray();
      for (int at = offsets.applyAsInt(i); at < offsets.applyAsInt(i + 1); at++) {
        elements.write(at, out);
      }
      out.writeEndArray();
    };
  }

  private ValueWriter structs(ArrowField field) throws IOException {
    List<ValueWriter> parts = new ArrayList<>();
    for (ArrowField child : field.children()) {
      parts.add(next(child));
    }
    return (i, out) -> {
      out.writeStartObject();
      for (int part = 0; part < parts.size(); part++) {
        out.writeFieldName(field.childNames().get(part));
        parts.get(part).write(i, out);
      }
      out.writeEndObject();
    };
  }

  private ByteBuffer buffer() throws IOException {
    Buffer place = header.buffers(Objects.checkIndex(buffers++, header.buffersLength()));
    ByteBuffer stored =
        body.slice(Math.toIntExact(place.offset()), Math.toIntExact(place.length()))
            .order(ByteOrder.LITTLE_ENDIAN);
    if (header.compression() == null || !stored.hasRemaining()) {
      return stored;
    }
    // The plain length comes first, and is -1 where packing would not have paid.
    int length = Math.toIntExact(stored.getLong());
    if (length <= 0) {
      return stored.slice().order(ByteOrder.LITTLE_ENDIAN);
    }
    Compression compression =
        header.compression().codec() == CompressionType.ZSTD ? Compression.ZSTD : Compression.LZ4;
    try (InputStream in =
        compression.open(
            new ByteArrayInputStream(
                stored.array(), stored.arrayOffset() + stored.position(), stored.remaining()))) {
      return ByteBuffer.wrap(in.readNBytes(length)).order(ByteOrder.LITTLE_ENDIAN);
    }
  }
}
