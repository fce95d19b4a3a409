package dev.assay.destination;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.base.Suppliers;
import dev.assay.connector.Change;
import dev.assay.sql.tree.Table;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A file of JSON objects that rows are added to. Its columns are the keys that any of them has. */
final class StoredJson extends CellFile {
  enum Layout {
    ARRAY,
    LINES
  }

  private static final JsonFactory JSON = new JsonFactory();

  private final Path file;
  private final Layout layout;
  private final Map<String, Integer> keys;
  private final long count;
  private final Supplier<Table> rows = Suppliers.memoize(this::copyCells);

  private StoredJson(
      FileTable table,
      Path file,
      Layout layout,
      Map<String, Integer> keys,
      ApparentTypes types,
      long count) {
    super(table, List.copyOf(keys.keySet()), types);
    this.file = file;
    this.layout = layout;
    this.keys = keys;
    this.count = count;
  }

  static Optional<StoredFile> open(FileTable table, Path file, Layout layout) throws IOException {
    Map<String, Integer> keys = new LinkedHashMap<>();
    ApparentTypes types = new ApparentTypes();
    long count = 0;
    try (JsonRows each = new JsonRows(file, layout)) {
      for (JsonParser json = each.json; each.enter(); count++) {
        while (json.nextToken() == JsonToken.FIELD_NAME) {
          int column = keys.computeIfAbsent(json.currentName(), key -> keys.size());
          JsonToken value = json.nextToken();
          if (value.isStructStart()) {
            types.see(column, Type.JSON);
            json.skipChildren();
          } else if (value == JsonToken.VALUE_STRING) {
            types.seeString(column, json.getText());
          } else if (value != JsonToken.VALUE_NULL) {
            types.see(column, value.isBoolean() ? Type.BOOL : numberType(json));
          }
        }
      }
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
      throw table.cannotAdd(
          "it is not "
              + (layout == Layout.ARRAY ? "a JSON array of objects" : "JSON Lines")
              + (line > 0 ? " at line " + line : ""));
    }
    return count == 0
        ? Optional.empty()
        : Optional.of(new StoredJson(table, file, layout, keys, types, count));
  }

  private static Type numberType(JsonParser json) throws IOException {
    if (json.currentToken() == JsonToken.VALUE_NUMBER_INT) {
      return Type.INT64;
    }
    return json.getText().toLowerCase(Locale.ROOT).contains("e") ? Type.FLOAT64 : Type.NUMERIC;
  }

  @Override
  boolean marksText() {
    return true;
  }

  @Override
  Type nestedType() {
    return Type.JSON;
  }

  @Override
  public Table rows() {
    return rows.get();
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public void edit(Change.Edit edit, Path draft) throws IOException {
    Path fresh = table.export(edit.rows());
    try (RecordSpans old = new JsonRows(file, layout);
        RecordSplicer splicer =
            new RecordSplicer(
                file, fresh, new JsonRows(fresh, layout), Files.newOutputStream(draft))) {
      splicer.splice(old, replaced(edit), new byte[0]);
      if (layout == Layout.ARRAY) {
        splicer.insertRest(",\n".getBytes(UTF_8));
      } else {
        splicer.appendRest("\n".getBytes(UTF_8));
      }
    }
  }

  private Table copyCells() {
    try (JsonRows each = new JsonRows(file, layout);
        CellCopy copy = new CellCopy(table, keys.size())) {
      for (JsonParser json = each.json; each.enter(); ) {
        @Nullable String[] cells = new String[keys.size()];
        while (json.nextToken() == JsonToken.FIELD_NAME) {
          int column = keys.getOrDefault(json.currentName(), 0);
          JsonToken value = json.nextToken();
          cells[column] =
              value == JsonToken.VALUE_NULL
                  ? null
                  : value.isStructStart() ? nested(json) : json.getText();
        }
        copy.write(cells);
      }
      return copy.finish(this);
    } catch (IOException | UncheckedIOException e) {
      throw table.unwritable(e);
    }
  }

  /**
   * One text for all the spellings of a value. Members are sorted, and null ones left out, since
   * each batch has the fields of its own file.
   */
  private static String nested(JsonParser json) throws IOException {
    JsonToken token = json.currentToken();
    List<String> parts = new ArrayList<>();
    if (token == JsonToken.START_ARRAY) {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        parts.add(nested(json));
      }
      return "[" + String.join(",", parts) + "]";
    }
    if (token == JsonToken.START_OBJECT) {
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        String name = Values.jsonString(json.currentName());
        if (json.nextToken() != JsonToken.VALUE_NULL) {
          parts.add(name + ":" + nested(json));
        }
      }
      Collections.sort(parts);
      return "{" + String.join(",", parts) + "}";
    }
    if (token == JsonToken.VALUE_NUMBER_FLOAT) {
      BigDecimal number = json.getDecimalValue().stripTrailingZeros();
      return Math.abs(number.scale()) > Type.BIGNUMERIC.scale()
          ? number.toString()
          : number.toPlainString();
    }
    return token == JsonToken.VALUE_STRING ? Values.jsonString(json.getText()) : json.getText();
  }

  /** The objects of a file, one after another. */
  private static final class JsonRows implements RecordSpans {
    private final JsonParser json;
    private final Layout layout;
    private long start;
    private long end;

    JsonRows(Path file, Layout layout) throws IOException {
      json = JSON.createParser(Files.newInputStream(file));
      this.layout = layout;
    }

    /** Moves into the next object, and says whether there is one. */
    boolean enter() throws IOException {
      boolean opening = layout == Layout.ARRAY && json.currentToken() == null;
      JsonToken token = json.nextToken();
      if (opening && token != null) {
        require(token == JsonToken.START_ARRAY);
        token = json.nextToken();
      }
      if (token == JsonToken.END_ARRAY) {
        require(json.nextToken() == null);
        return false;
      }
      start = json.currentTokenLocation().getByteOffset();
      // The parser counts no bytes in any encoding but UTF-8.
      require(token == null || (token == JsonToken.START_OBJECT && start >= 0));
      return token != null;
    }

    @Override
    public boolean next() throws IOException {
      if (!enter()) {
        return false;
      }
      end = json.skipChildren().currentLocation().getByteOffset();
      return true;
    }

    @Override
    public long start() {
      return start;
    }

    @Override
    public long end() {
      return end;
    }

    @Override
    public void close() throws IOException {
      json.close();
    }

    private void require(boolean sound) throws JsonParseException {
      if (!sound) {
        throw new JsonParseException(json, "not a row");
      }
    }
  }
}
