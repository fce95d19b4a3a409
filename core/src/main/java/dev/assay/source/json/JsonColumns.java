package dev.assay.source.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.assay.source.layout.HeaderNames;
import dev.assay.sql.type.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
    write(List.copyOf(records.keySet()), List.copyOf(records.values()), idColumn, line, out);
  }

  /** The same for an object of {@code columns}, {@code data} and perhaps {@code index}. */
  static void copySplit(JsonParser parser, RecordWriter out) throws IOException {
    long line = parser.currentTokenLocation().getLineNr();
    List<String> names = new ArrayList<>();
    List<String> ids = new ArrayList<>();
    List<List<String>> rows = new ArrayList<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName().toLowerCase(Locale.ROOT);
      require(parser, parser.nextToken() == JsonToken.START_ARRAY);
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        if (key.equals("data")) {
          require(parser, parser.currentToken() == JsonToken.START_ARRAY);
          rows.add(items(parser));
        } else {
          (key.equals("index") ? ids : names)
              .add(parser.currentToken().isScalarValue() ? parser.getText() : value(parser));
        }
      }
    }
    require(parser, ids.isEmpty() || ids.size() == rows.size());
    List<String> all =
        HeaderNames.distinct(
            Stream.concat(names.stream(), Stream.of("key")).toList(), names.size() + 1);
    List<StringJoiner> records = new ArrayList<>();
    for (List<String> row : rows) {
      require(parser, row.size() == names.size());
      StringJoiner record = new StringJoiner(",", "{", "}");
      IntStream.range(0, row.size())
          .forEach(i -> record.add(Values.jsonString(all.get(i)) + ":" + row.get(i)));
      records.add(record);
    }
    write(ids, records, all.get(names.size()), line, out);
  }

  private static void require(JsonParser parser, boolean sound) throws IOException {
    if (!sound) {
      throw new JsonSyntax.Fault(parser, "its data does not match its columns");
    }
  }

  private static void write(
      List<String> ids, List<StringJoiner> records, String idColumn, long line, RecordWriter out)
      throws IOException {
    boolean counted = IntStream.range(0, ids.size()).allMatch(i -> ids.get(i).equals("" + i));
    for (int i = 0; i < records.size(); i++) {
      try (JsonParser own = JsonSyntax.PARSERS.createParser(records.get(i).toString())) {
        own.nextToken();
        out.record(own, line, counted ? null : idColumn, counted ? "" : ids.get(i));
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
    return (object ? "{" : "[") + String.join(",", items(parser)) + (object ? "}" : "]");
  }

  /** The elements or members of what the parser has just opened. */
  private static List<String> items(JsonParser parser) throws IOException {
    List<String> items = new ArrayList<>();
    while (!parser.nextToken().isStructEnd()) {
      String key = "";
      if (parser.currentToken() == JsonToken.FIELD_NAME) {
        key = Values.jsonString(parser.currentName()) + ":";
        parser.nextToken();
      }
      items.add(key + value(parser));
    }
    return items;
  }
}
