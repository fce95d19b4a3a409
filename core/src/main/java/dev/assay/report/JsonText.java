package dev.assay.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.assay.error.AssayException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/** Turns {@link Json} into text and back. */
final class JsonText {
  private JsonText() {}

  static Json read(String text) {
    try (JsonParser parser = new JsonFactory().createParser(text)) {
      if (parser.nextToken() == null) {
        throw new AssayException("Expected JSON, and found no text.");
      }
      Json value = read(parser);
      if (parser.nextToken() != null) {
        throw new AssayException("Expected one JSON value, and found more text after it.");
      }
      return value;
    } catch (JsonProcessingException e) {
      throw new AssayException("Not valid JSON: " + e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String compact(Json value) {
    StringBuilder out = new StringBuilder();
    write(value, out, "", "", "");
    return out.toString();
  }

  static String pretty(Json value) {
    StringBuilder out = new StringBuilder();
    write(value, out, "\n", "  ", " ");
    return out.toString();
  }

  private static Json read(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_OBJECT) {
      Json object = Json.object();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String key = parser.currentName();
        parser.nextToken();
        object.put(key, read(parser));
      }
      return object;
    } else if (token == JsonToken.START_ARRAY) {
      Json array = Json.array();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        array.add(read(parser));
      }
      return array;
    } else if (token.isNumeric()) {
      return Json.number(parser.getDecimalValue());
    } else if (token.isBoolean()) {
      return Json.of(parser.getBooleanValue());
    }
    return token == JsonToken.VALUE_NULL ? Json.NULL : Json.of(parser.getText());
  }

  private static void write(
      Json value, StringBuilder out, String margin, String indent, String space) {
    if (!value.isObject() && !value.isArray()) {
      if (value.scalar() instanceof String text) {
        quote(text, out);
      } else {
        out.append(value.scalar());
      }
      return;
    }
    boolean oneLine = indent.isEmpty() || isShort(value);
    String inner = oneLine ? "" : margin + indent;
    String comma = oneLine ? "," + space : "," + inner;
    String before = inner;
    out.append(value.isObject() ? '{' : '[');
    for (Map.Entry<String, Json> field : value.fields().entrySet()) {
      quote(field.getKey(), out.append(before));
      write(field.getValue(), out.append(':').append(space), inner, indent, space);
      before = comma;
    }
    for (Json element : value.elements()) {
      write(element, out.append(before), inner, indent, space);
      before = comma;
    }
    out.append(oneLine ? "" : margin).append(value.isObject() ? '}' : ']');
  }

  private static boolean isShort(Json value) {
    int length = 0;
    for (Json part : value.isObject() ? value.fields().values() : value.elements()) {
      length += part.scalar() instanceof String text ? text.length() + 10 : 10;
      if (part.size() > 0 || length > 80) {
        return false;
      }
    }
    return true;
  }

  private static void quote(String text, StringBuilder out) {
    if (isPlain(text)) {
      out.append('"').append(text).append('"');
      return;
    }
    int start = out.append('"').length();
    JsonStringEncoder.getInstance().quoteAsString(text, out);
    // JSON allows the C1 controls unescaped, but a terminal would obey them.
    for (int i = start; i < out.length(); i++) {
      if (Character.isISOControl(out.charAt(i))) {
        out.replace(i, i + 1, "\\u00" + Integer.toHexString(out.charAt(i)));
      }
    }
    out.append('"');
  }

  /** Most text needs no escape, and is copied in one piece. */
  private static boolean isPlain(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\' || Character.isISOControl(c)) {
        return false;
      }
    }
    return true;
  }
}
