package dev.assay.source.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.assay.sql.type.Values;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Turns an object of columns into records. Each column is an array, or is keyed by row number. */
final class JsonColumns {
  private JsonColumns() {}

  /**
   * Reads the object that the parser has just opened. Ids that just count the rows are left out.
   */
  static void copy(JsonParser parser, String idColumn, RecordWriter out) throws IOException {
    long line = parser.currentTokenLocation().getLineNr();
    Map<String, StringJoiner> records = new LinkedHashMap<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = Values.jsonString(parser.currentName());
      parser.nextToken();
      for (int row = 0; !parser.nextToken().isStructEnd(); row++) {
        String id = String.valueOf(row);
        if (parser.currentToken() == JsonToken.FIELD_NAME) {
          id = parser.currentName();
          parser.nextToken();
        }
        records
            .computeIfAbsent(id, key -> new StringJoiner(",", "{", "}"))
            .add(name + ":" + value(parser));
      }
    }
    List<String> ids = List.copyOf(records.keySet());
    boolean counted = IntStream.range(0, ids.size()).allMatch(i -> ids.get(i).equals("" + i));
    for (Map.Entry<String, StringJoiner> record : records.entrySet()) {
      try (JsonParser own = JsonSyntax.PARSERS.createParser(record.getValue().toString())) {
        own.nextToken();
        out.record(own, line, counted ? null : idColumn, record.getKey());
      }
    }
  }

  /** The value as JSON, with its numbers as they were written. */
  private static String value(JsonParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_STRING) {
      return Values.jsonString(parser.getText());
    }
    if (parser.currentToken().isScalarValue()) {
      return parser.getText();
    }
    boolean object = parser.currentToken() == JsonToken.START_OBJECT;
    StringJoiner items = new StringJoiner(",", object ? "{" : "[", object ? "}" : "]");
    while (!parser.nextToken().isStructEnd()) {
      String key = object ? Values.jsonString(parser.currentName()) + ":" : "";
      if (object) {
        parser.nextToken();
      }
      items.add(key + value(parser));
    }
    return items.toString();
  }
}
