package dev.assay.source.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.assay.error.AssayException;
import dev.assay.error.Place;
import dev.assay.source.file.Encodings;
import dev.assay.source.layout.GridReader;
import dev.assay.source.layout.LineTally;
import dev.assay.sql.type.Values;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one file's records as delimited text: a cell for each top-level key, with nested values as
 * JSON. It learns their shape as it goes.
 */
final class RecordWriter implements Closeable {
  private final String file;
  private final JsonShape root;
  private final LineTally tally;
  private final Path copy;
  private final ByteSink out;
  private final StringBuilder nested = new StringBuilder();
  private boolean widened;

  RecordWriter(String file, JsonShape root, LineTally tally, Path copy) throws IOException {
    this.file = file;
    this.root = root;
    this.tally = tally;
    this.copy = copy;
    out = new ByteSink(Files.newOutputStream(copy));
  }

  /** A writer of some later lines, numbered from 1, that knows the keys that this one does. */
  RecordWriter forPart(Path partCopy) throws IOException {
    return new RecordWriter(file, root.withoutCounts(), new LineTally(file), partCopy);
  }

  /** Takes in the records of a part that is closed, as the next lines. */
  void append(RecordWriter part) throws IOException {
    int width = root.fields.size();
    boolean first = root.objects == 0;
    root.add(part.root);
    widened |= part.widened || (root.fields.size() > width && !first);
    tally.append(part.tally);
    out.write(part.copy);
    Files.delete(part.copy);
  }

  /** Whether a key came so late that earlier rows lack its cell. */
  boolean hasWidened() {
    return widened;
  }

  /** Writes the value that the parser is at. */
  void record(JsonParser parser, long line) throws IOException {
    record(parser, line, null, "");
  }

  /** The same for an object that has an id, which goes in a column of its own. */
  void record(JsonParser parser, long line, @Nullable String idColumn, String id)
      throws IOException {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      nested.setLength(0);
      value(parser, new JsonShape(), true);
      tally.damaged(line, "not a JSON object", nested.toString());
      return;
    }
    Object object = new Object();
    List<@Nullable String> cells = new ArrayList<>(Collections.nCopies(root.fields.size(), null));
    int width = cells.size();
    if (idColumn != null) {
      JsonShape field = root.field(idColumn);
      field.count(JsonToken.VALUE_STRING, id);
      put(cells, field, id, line);
    }
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      JsonShape field = root.field(parser.currentName());
      requireOnce(parser, field, object);
      parser.nextToken();
      put(cells, field, cell(parser, field), line);
    }
    write(cells, width, line);
  }

  /** Writes an array that the parser has just opened, whose values these names belong to. */
  void row(JsonParser parser, long line, List<String> names) throws IOException {
    List<@Nullable String> cells = new ArrayList<>(Collections.nCopies(root.fields.size(), null));
    int width = cells.size();
    for (int i = 0; parser.nextToken() != JsonToken.END_ARRAY; i++) {
      if (i == names.size()) {
        throw new JsonSyntax.Fault(parser, "an array has more values than the first has names");
      }
      JsonShape field = root.field(names.get(i));
      put(cells, field, cell(parser, field), line);
    }
    write(cells, width, line);
  }

  private void put(
      List<@Nullable String> cells, JsonShape field, @Nullable String cell, long line) {
    if (field.index >= GridReader.MOST_COLUMNS) {
      throw new AssayException(
          new Place(file, (int) line, 0),
          "The records have more than 10,000 different keys, which is the limit. Set the records option.");
    }
    while (cells.size() <= field.index) {
      cells.add(null);
    }
    cells.set(field.index, cell);
  }

  private @Nullable String cell(JsonParser parser, JsonShape field) throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isScalarValue() && !field.verbatim) {
      String text = text(parser);
      field.count(token, text);
      return token == JsonToken.VALUE_NULL ? null : text;
    }
    nested.setLength(0);
    value(parser, field, field.verbatim);
    return token == JsonToken.VALUE_NULL ? null : nested.toString();
  }

  private static String text(JsonParser parser) throws IOException {
    String text = parser.getText();
    if (text.indexOf(Encodings.BAD_BYTES) >= 0) {
      throw new JsonSyntax.Fault(parser, "it has bytes that are not in the file's encoding");
    }
    return text;
  }

  private void write(List<@Nullable String> cells, int knownWidth, long line) throws IOException {
    widened |= cells.size() > knownWidth && root.objects > 0;
    root.objects++;
    tally.row(line, cells.size(), () -> cells);
    for (String cell : cells) {
      if (cell != null) {
        out.writeCell(cell);
      }
      out.write(',');
    }
    out.write('\n');
  }

  /** The parser's own test keeps a set of names for every object, which costs more than parsing. */
  private static void requireOnce(JsonParser parser, JsonShape field, Object object)
      throws IOException {
    if (field.lastObject == object) {
      throw new JsonSyntax.Fault(parser, "an object has one key twice");
    }
    field.lastObject = object;
  }

  /** Numbers are written as strings, since DuckDB would read them through a double. */
  private void value(JsonParser parser, JsonShape shape, boolean verbatim) throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isStructStart()) {
      container(parser, shape, verbatim);
      return;
    }
    String text = text(parser);
    shape.count(token, text);
    boolean word = token.isNumeric() && Character.isLetter(text.charAt(text.length() - 1));
    String json = token == JsonToken.VALUE_STRING || word ? Values.jsonString(text) : text;
    nested.append(
        verbatim || token == JsonToken.VALUE_NULL
            ? json
            : Values.jsonString(shape.verbatim ? json : text));
  }

  private void container(JsonParser parser, JsonShape shape, boolean verbatim) throws IOException {
    boolean isObject = parser.currentToken() == JsonToken.START_OBJECT;
    if (isObject) {
      shape.objects++;
    } else {
      shape.arrays++;
    }
    int start = nested.length();
    nested.append(isObject ? '{' : '[');
    Object object = new Object();
    for (String comma = ""; !parser.nextToken().isStructEnd(); comma = ",") {
      nested.append(comma);
      JsonShape inner = isObject ? shape.field(parser.currentName()) : shape.element();
      if (isObject) {
        requireOnce(parser, inner, object);
        nested.append(Values.jsonString(parser.currentName())).append(':');
        parser.nextToken();
      }
      value(parser, inner, verbatim || shape.verbatim);
    }
    nested.append(isObject ? '}' : ']');
    if (shape.verbatim && !verbatim) {
      nested.replace(start, nested.length(), Values.jsonString(nested.substring(start)));
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
