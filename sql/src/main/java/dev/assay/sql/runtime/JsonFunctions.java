package dev.assay.sql.runtime;

import static java.util.Objects.requireNonNull;

import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Java bodies of the JSON functions. */
final class JsonFunctions {
  private static final BigDecimal LARGEST_EXACT = BigDecimal.valueOf(1L << 53);

  private JsonFunctions() {}

  static @Nullable Function<Arguments, @Nullable Object> named(String name) {
    return switch (name) {
      case "PARSE_JSON" -> in -> JsonPaths.parse(in.text(0), isExact(in.text(1)));
      case "TO_JSON_STRING" -> in -> JsonPaths.scalarText(in.get(0));
      case "TO_JSON" -> in -> scalarOfJson(in.get(0), in.truth(1));
      case "JSON_PRETTY" -> in -> pretty(in.text(0));
      case "JSON_KEYS" -> in -> JsonSearch.keys(in.json(0), in.whole(1), in.text(2));
      case "JSON_FLATTEN" ->
          in -> JsonSearch.opened(in.json(0), Integer.MAX_VALUE).map(JsonTree::toString).toList();
      case "JSON_CONTAINS_SUBSTR" ->
          in ->
              JsonSearch.contains(
                  in.json(0), Texts.fold(in.text(1), Normalizer.Form.NFKC), in.text(2));
      case "JSON_TYPE" -> in -> JsonPaths.type(in.text(0));
      case "JSON_STRING" -> in -> JsonPaths.scalarOfType(in.text(0), "string");
      case "JSON_BOOL" -> in -> JsonPaths.scalarOfType(in.text(0), "boolean");
      case "JSON_INT64" -> in -> JsonPaths.scalarOfType(in.text(0), "whole number");
      case "JSON_FLOAT64" ->
          in ->
              floating(
                  requireNonNull(JsonPaths.scalarOfType(in.text(0), "number")),
                  isExact(in.text(1)));
      case "LAX_BOOL", "LAX_INT64", "LAX_FLOAT64", "LAX_STRING" ->
          in -> lax(in.text(0), Kind.valueOf(name.substring(4)));
      case "JSON_VALUE",
          "JSON_QUERY",
          "JSON_VALUE_ARRAY",
          "JSON_QUERY_ARRAY",
          "JSON_EXTRACT_SCALAR",
          "JSON_EXTRACT",
          "JSON_EXTRACT_STRING_ARRAY",
          "JSON_EXTRACT_ARRAY" ->
          in -> JsonPaths.extract(name, in.get(0), in.text(1));
      case "$SUBSCRIPT" -> in -> JsonPaths.member(in.text(0), in.get(1));
      case "JSON_OBJECT" -> in -> object(in.json(0), in.json(1));
      case "JSON_SET",
          "JSON_ARRAY_APPEND",
          "JSON_ARRAY_INSERT",
          "JSON_REMOVE",
          "JSON_STRIP_NULLS" ->
          in -> edited(name, in);
      default -> null;
    };
  }

  private static boolean isExact(String mode) {
    if (!mode.equals("exact") && !mode.equals("round")) {
      throw new ValueException("wide_number_mode is 'exact' or 'round', not '" + mode + "'.");
    }
    return mode.equals("exact");
  }

  private static double floating(String number, boolean exact) {
    double value = Double.parseDouble(number);
    if (exact
        && number.matches("-?\\d+")
        && new BigDecimal(number).abs().compareTo(LARGEST_EXACT) > 0) {
      throw new ValueException(
          "FLOAT64 cannot hold " + number + " exactly. Write wide_number_mode => 'round'.");
    }
    return value;
  }

  /** What TO_JSON makes of a value that is neither array nor struct. */
  private static String scalarOfJson(Object value, boolean stringifiesWide) {
    if (value instanceof Double real) {
      return Double.isFinite(real) ? real.toString() : Values.json(real);
    }
    if (!(value instanceof Number)) {
      return JsonPaths.scalarText(value);
    }
    BigDecimal number = new BigDecimal(value.toString()).stripTrailingZeros();
    boolean wide =
        number.scale() <= 0
            ? number.abs().compareTo(LARGEST_EXACT) > 0
            : !JsonReader.survivesAsDouble(number.toPlainString());
    if (wide && stringifiesWide) {
      return Values.jsonString(number.toPlainString());
    }
    try {
      return JsonPaths.parse(number.toPlainString(), true).text();
    } catch (ValueException tooWide) {
      // Under SAFE. it would become a null inside the JSON, and look like a missing value.
      throw new UnsupportedOperationException(
          "JSON cannot hold "
              + number.toPlainString()
              + " exactly. CAST it to FLOAT64 or STRING first.");
    }
  }

  private static @Nullable Object lax(String json, Kind target) {
    String text = JsonPaths.scalar(json);
    String type = JsonPaths.type(json);
    if (text == null || target == Kind.STRING) {
      return text != null && type.equals("number") && !text.matches("-?\\d+")
          ? Conversions.floatText(Double.parseDouble(text))
          : text;
    }
    if (type.equals("boolean")) {
      return target == Kind.FLOAT64
          ? null
          : Conversions.cast(text.equals("true") ? 1L : 0L, target);
    }
    try {
      if (target == Kind.BOOL && type.equals("number")) {
        return Double.parseDouble(text) != 0;
      }
      return Conversions.cast(
          target == Kind.INT64 ? Conversions.cast(text, Kind.BIGNUMERIC) : text, target);
    } catch (ValueException noSuchValue) {
      return null;
    }
  }

  private static JsonTree object(JsonTree keys, JsonTree values) {
    if (keys.elements == null
        || values.elements == null
        || keys.elements.size() != values.elements.size()) {
      throw new ValueException("JSON_OBJECT needs as many values as keys, and neither array NULL.");
    }
    JsonTree object = JsonTree.object();
    for (int i = 0; i < keys.elements.size(); i++) {
      String key = JsonPaths.scalar(keys.elements.get(i).toString());
      if (key == null) {
        throw new ValueException("A key of JSON_OBJECT cannot be NULL.");
      }
      requireNonNull(object.members).putIfAbsent(key, values.elements.get(i));
    }
    return object;
  }

  /** The path comes as a JSON string, since a NULL one changes nothing and gives no NULL. */
  private static JsonTree edited(String function, Arguments in) {
    JsonTree root = in.json(0);
    String path = JsonPaths.scalar(in.text(1));
    if (path == null) {
      return root;
    }
    List<Object> steps = JsonPaths.steps(function, path);
    // A NULL option changes nothing, but a bad path is an error all the same.
    if (in.size() > 4 && in.truth(4)) {
      return root;
    }
    switch (function) {
      case "JSON_SET" -> JsonEdits.set(root, steps, in.json(2), in.truth(3));
      case "JSON_ARRAY_APPEND" -> JsonEdits.append(root, steps, added(in));
      case "JSON_ARRAY_INSERT" -> JsonEdits.insert(root, steps, added(in));
      case "JSON_REMOVE" -> JsonEdits.remove(root, steps);
      default ->
          Optional.ofNullable(root.at(steps))
              .ifPresent(node -> JsonEdits.stripNulls(node, in.truth(2), in.truth(3)));
    }
    return root;
  }

  private static List<JsonTree> added(Arguments in) {
    JsonTree value = in.json(2);
    return in.truth(3) && value.elements != null ? value.elements : List.of(value);
  }

  /** Compact JSON, with each member and element on a line of its own. */
  private static String pretty(String json) {
    StringBuilder text = new StringBuilder();
    int depth = 0;
    for (Matcher token = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|\\[]|\\{}|.").matcher(json);
        token.find(); ) {
      String word = token.group();
      switch (word) {
        case "[", "{" -> text.append(word).append('\n').append("  ".repeat(++depth));
        case "]", "}" -> text.append('\n').append("  ".repeat(--depth)).append(word);
        case "," -> text.append(",\n").append("  ".repeat(depth));
        case ":" -> text.append(": ");
        default -> text.append(word);
      }
    }
    return text.toString();
  }
}
