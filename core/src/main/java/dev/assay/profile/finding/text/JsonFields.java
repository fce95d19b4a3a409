package dev.assay.profile.finding.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** The scalar fields of JSON objects that are kept as text. */
public final class JsonFields {
  private static final int VALUES_READ = 300;
  private static final int MOST_FIELDS = 50;
  private static final JsonFactory JSON = new JsonFactory();

  private JsonFields() {}

  /** The values of each field by its JSONPath, such as {@code $.size.width}, in some values. */
  public static Map<String, ValueCounts> of(ValueCounts values) {
    Map<String, Map<String, Long>> fields = new LinkedHashMap<>();
    for (String value : values.top(VALUES_READ)) {
      scalars(value)
          .forEach(
              (path, text) -> {
                if (fields.size() < MOST_FIELDS || fields.containsKey(path)) {
                  fields
                      .computeIfAbsent(path, key -> new HashMap<>())
                      .merge(text, values.count(value), Long::sum);
                }
              });
    }
    Map<String, ValueCounts> counted = new LinkedHashMap<>();
    fields.forEach((path, counts) -> counted.put(path, ValueCounts.of(counts)));
    return counted;
  }

  private static Map<String, String> scalars(String text) {
    Map<String, String> scalars = new LinkedHashMap<>();
    try (JsonParser parser = JSON.createParser(text)) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        readObject(parser, "$", scalars);
      }
      return scalars;
    } catch (IOException notJson) {
      return Map.of();
    }
  }

  private static void readObject(JsonParser parser, String path, Map<String, String> scalars)
      throws IOException {
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String name = parser.currentName();
      String field = path + "." + (name.matches("[A-Za-z_]\\w*") ? name : '"' + name + '"');
      JsonToken token = parser.nextToken();
      boolean addressable = !name.contains("\"") && !name.contains("\\");
      if (token == JsonToken.START_OBJECT && addressable) {
        readObject(parser, field, scalars);
      } else if (token.isScalarValue() && token != JsonToken.VALUE_NULL && addressable) {
        scalars.put(field, parser.getText());
      } else {
        parser.skipChildren();
      }
    }
  }
}
