package dev.assay.source.columnar;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.error.AssayException;
import dev.assay.source.FileScans;
import dev.assay.source.Scratch;
import dev.assay.source.file.InputFile;
import dev.assay.source.layout.HeaderNames;
import dev.assay.sql.Dialect;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;

/**
 * Turns an Arrow file into Parquet, by way of JSON Lines whose scalars are all text. Arrow's own
 * vectors need a JVM that opens java.nio to them, which a library cannot ask of its users.
 */
final class ArrowFile {
  private static final int CONTINUATION = -1;
  private static final String END_MARK = "ARROW1";

  private final InputFile file;
  private final List<ArrowField> fields = new ArrayList<>();
  private final Map<Long, ArrowField> encodedFields = new HashMap<>();
  private final Map<Long, ArrowBatch.Dictionary> dictionaries = new HashMap<>();

  ArrowFile(InputFile file) {
    this.file = file;
  }

  Path toParquet(Scratch scratch, DuckDbEngine engine, List<String> notices) throws IOException {
    Path rows = scratch.file("jsonl");
    try (JsonGenerator out =
        new JsonFactory()
            .setRootValueSeparator("\n")
            .createGenerator(Files.newOutputStream(rows))) {
      if (file.startsWith(ArrowFormat.FILE_SIGNATURE)) {
        blocks(out);
      } else {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file.path()))) {
          while (message(in, out)) {}
        }
      }
    } catch (IndexOutOfBoundsException
        | IllegalArgumentException
        | ArithmeticException
        | DateTimeException
        | EOFException e) {
      throw new AssayException(
          file.name() + " is not sound Arrow, and may have been cut short. Fetch or save it again.",
          e);
    }
    if (fields.isEmpty()) {
      throw new AssayException(file.name() + " has no columns.");
    }
    List<String> names =
        HeaderNames.distinct(fields.stream().map(ArrowField::name).toList(), fields.size());
    StringJoiner written = new StringJoiner(", ", "{", "}");
    StringJoiner items = new StringJoiner(", ");
    for (int i = 0; i < fields.size(); i++) {
      written.add(
          "c" + i + ": " + DuckDbEngine.string(fields.get(i).duckDbType(scalar -> "VARCHAR")));
      items.add(
          "CAST(c"
              + i
              + " AS "
              + fields.get(i).duckDbType(ArrowField::scalarType)
              + ") AS "
              + Dialect.DUCKDB.identifier(names.get(i)));
      if (fields.get(i).hasTooManyDigits()) {
        notices.add(DecimalDigits.notice(names.get(i)));
      }
    }
    Path parquet = scratch.file("parquet");
    engine.nativeQuery(
        "COPY (SELECT "
            + items
            + " FROM read_json("
            + FileScans.path(rows)
            + ", format = 'newline_delimited', columns = "
            + written
            + ")) TO "
            + DuckDbEngine.string(parquet.toString())
            + " (FORMAT parquet)");
    Files.delete(rows);
    return parquet;
  }

  /** A file lists its schema and batches at its end. Writers differ in what they put first. */
  private void blocks(JsonGenerator out) throws IOException {
    long end = file.bytes() - END_MARK.length() - Integer.BYTES;
    if (end < 0
        || !new String(file.read(end + Integer.BYTES, END_MARK.length()), UTF_8).equals(END_MARK)) {
      throw new EOFException();
    }
    try (SeekableByteChannel channel = Files.newByteChannel(file.path())) {
      InputStream in = Channels.newInputStream(channel);
      channel.position(end);
      int length = bytes(in, Integer.BYTES).getInt();
      channel.position(end - length);
      Footer footer = Footer.getRootAsFooter(bytes(in, length));
      schema(footer.schema());
      int dictionaryBlocks = footer.dictionariesLength();
      for (int i = 0; i < dictionaryBlocks + footer.recordBatchesLength(); i++) {
        Block block =
            i < dictionaryBlocks
                ? footer.dictionaries(i)
                : footer.recordBatches(i - dictionaryBlocks);
        channel.position(block.offset());
        if (!message(in, out)) {
          throw new EOFException();
        }
      }
    }
  }

  /** Reads the next message, and says whether there was one. */
  private boolean message(InputStream in, JsonGenerator out) throws IOException {
    int length = nextLength(in);
    if (length == 0) {
      return false;
    }
    Message message = Message.getRootAsMessage(bytes(in, length));
    ByteBuffer body = bytes(in, Math.toIntExact(message.bodyLength()));
    switch (message.headerType()) {
      case MessageHeader.Schema -> schema((Schema) message.header(new Schema()));
      case MessageHeader.DictionaryBatch ->
          dictionary((DictionaryBatch) message.header(new DictionaryBatch()), body);
      case MessageHeader.RecordBatch ->
          rows((RecordBatch) message.header(new RecordBatch()), body, out);
      default -> throw new IllegalArgumentException("A tensor");
    }
    return true;
  }

  /** The length of the next message, or 0 at the end. */
  private static int nextLength(InputStream in) throws IOException {
    byte[] prefix = in.readNBytes(Integer.BYTES);
    int length =
        prefix.length == 0 ? 0 : bytes(new ByteArrayInputStream(prefix), Integer.BYTES).getInt();
    return length == CONTINUATION ? bytes(in, Integer.BYTES).getInt() : length;
  }

  private static ByteBuffer bytes(InputStream in, int length) throws IOException {
    byte[] bytes = in.readNBytes(length);
    if (bytes.length < length) {
      throw new EOFException();
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private void schema(Schema schema) {
    if (schema.endianness() == Endianness.Big) {
      throw new AssayException(
          file.name() + " is Arrow from a big-endian machine. Save it as Parquet there.");
    }
    for (int i = 0; i < schema.fieldsLength(); i++) {
      fields.add(new ArrowField(file.name(), schema.fields(i), encodedFields));
    }
  }

  private void dictionary(DictionaryBatch batch, ByteBuffer body) throws IOException {
    ArrowField field = encodedFields.get(batch.id());
    if (field == null) {
      throw new IllegalArgumentException("A dictionary of no field");
    }
    ArrowBatch.ValueWriter values = new ArrowBatch(batch.data(), body, dictionaries).decoded(field);
    dictionaries.put(
        batch.id(),
        new ArrowBatch.Dictionary(
            batch.isDelta() ? dictionaries.get(batch.id()) : null,
            values,
            Math.toIntExact(batch.data().length())));
  }

  private void rows(RecordBatch header, ByteBuffer body, JsonGenerator out) throws IOException {
    ArrowBatch batch = new ArrowBatch(header, body, dictionaries);
    List<ArrowBatch.ValueWriter> columns = new ArrayList<>();
    for (ArrowField field : fields) {
      columns.add(batch.next(field));
    }
    String[] keys =
        IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).toArray(String[]::new);
    for (int row = 0; row < header.length(); row++) {
      out.writeStartObject();
      for (int i = 0; i < keys.length; i++) {
        out.writeFieldName(keys[i]);
        columns.get(i).write(row, out);
      }
      out.writeEndObject();
    }
  }
}
