package dev.assay.destination;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.assay.engine.Row;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import dev.assay.sql.type.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One object a row and a line. Numbers keep all their digits; NaN and infinities are strings. */
final class JsonWriter implements RowWriter {
  private final JsonGenerator json;
  private final List<String> names;
  private final boolean array;
  private boolean first = true;

  private JsonWriter(OutputStream out, Schema schema, boolean array) throws IOException {
    this.json =
        new JsonFactory().createGenerator(new OutputStreamWriter(out, StandardCharsets.UTF_8));
    this.names = schema.columns().stream().map(Column::name).toList();
    this.array = array;
    json.setRootValueSeparator(null);
  }

  static JsonWriter array(OutputStream out, Schema schema) throws IOException {
    return new JsonWriter(out, schema, true);
  }

  static JsonWriter lines(OutputStream out, Schema schema) throws IOException {
    return new JsonWriter(out, schema, false);
  }

  static String quoted(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  @Override
  public void write(Row row) throws IOException {
    if (array) {
      json.writeRaw(first ? "[\n" : ",\n");
    }
    first = false;
    object(names, row.values());
    if (!array) {
      json.writeRaw('\n');
    }
  }

  @Override
  public void finish() throws IOException {
    if (array) {
      json.writeRaw(first ? "[]\n" : "\n]\n");
    }
    json.flush();
  }

  private void object(List<String> keys, List<? extends @Nullable Object> values)
      throws IOException {
    json.writeStartObject();
    for (int i = 0; i < keys.size(); i++) {
      json.writeFieldName(keys.get(i));
      value(values.get(i));
    }
    json.writeEndObject();
  }

  private void value(@Nullable Object value) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Boolean truth) {
      json.writeBoolean(truth);
    } else if (value instanceof Number
        && !(value instanceof Double real && !Double.isFinite(real))) {
      json.writeNumber(Values.text(value));
    } else if (value instanceof Values.Json document) {
      // Valid JSON has line ends only between its tokens.
      json.writeRawValue(document.text().replace('\n', ' ').replace('\r', ' '));
    } else if (value instanceof Values.Struct struct) {
      object(struct.names(), struct.values());
    } else if (value instanceof List<?> elements) {
      json.writeStartArray();
      for (Object element : elements) {
        value(element);
      }
      json.writeEndArray();
    } else {
      json.writeString(Values.text(value));
    }
  }
}
