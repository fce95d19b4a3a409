package dev.assay.sql.runtime;

import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The JSON functions. */
public final class JsonPaths {
  private static final Pattern STANDARD_STEP =
      Pattern.compile(
          "\\.([\\p{L}\\p{N}_\\-:\\s$]+)|\\[\\s*(\\d{1,18})\\s*\\]|\\.\"((?:\\\\.|[^\"\\\\])*)\"");
  private static final Pattern LEGACY_STEP =
      Pattern.compile(
          "\\.([\\p{L}\\p{N}_\\-:\\s$]+)|\\[\\s*(\\d{1,18})\\s*\\]|\\[\\s*'((?:\\\\.|[^'\\\\])*)'\\s*\\]|\\[\\s*([\\p{L}_][\\p{L}\\p{N}_-]*)\\s*\\]");
  private static final Pattern LAX =
      Pattern.compile("(?is)\\s*(lax(?:\\s+recursive)?|recursive\\s+lax)\\s+(\\$.*)");
  private static final Map<String, List<Object>> PARSED = new ConcurrentHashMap<>();

  private JsonPaths() {}

  /** The keys and indexes of a path, in the syntax of this function. */
  public static List<Object> steps(String function, String path) {
    boolean legacy = function.startsWith("JSON_EXTRACT");
    List<Object> known = PARSED.get(legacy + path);
    if (known != null) {
      return known;
    }
    List<Object> steps = new ArrayList<>();
    Matcher step = (legacy ? LEGACY_STEP : STANDARD_STEP).matcher(path);
    int at = 1;
    while (at < path.length() && step.region(at, path.length()).lookingAt()) {
      steps.add(
          step.group(2) != null
              ? (Object) Long.valueOf(step.group(2))
              : step.group(3) != null
                  ? step.group(3).replaceAll("\\\\(.)", "$1")
                  : step.group(step.group(1) != null ? 1 : 4));
      at = step.end();
    }
    if (!path.startsWith("$") || at < path.length()) {
      throw new ValueException(
          path
              + " is not a JSON path. Write it as $.key[0], with "
              + (legacy ? "$['odd key']" : "$.\"odd key\"")
              + " for a key that needs quotes.");
    }
    if (PARSED.size() < 1000) {
      PARSED.put(legacy + path, steps);
    }
    return steps;
  }

  static @Nullable Object extract(String function, Object json, String path) {
    Matcher lax = path.startsWith("$") ? null : LAX.matcher(path);
    if (lax != null
        && lax.matches()
        && function.equals("JSON_QUERY")
        && json instanceof Values.Json own) {
      return JsonTree.array(
          JsonSearch.lax(
              JsonTree.parse(own.text()),
              steps(function, lax.group(2)),
              JsonSearch.arraysOpened(lax.group(1))));
    }
    List<Object> steps = steps(function, path);
    JsonReader reader = new JsonReader(Values.text(json), false);
    boolean scalars =
        function.contains("VALUE") || function.contains("SCALAR") || function.contains("STRING");
    try {
      for (Object step : steps) {
        if (!reader.enter(step)) {
          return null;
        }
      }
      if (!function.endsWith("ARRAY")) {
        String value = reader.value(0);
        return scalars
            ? scalar(value)
            : value.equals("null") && !(json instanceof Values.Json) ? null : value;
      }
      List<@Nullable String> elements = new ArrayList<>();
      for (String element : reader.elements(0)) {
        if (scalars && isNested(element)) {
          return null;
        }
        elements.add(scalars ? scalar(element) : element);
      }
      return elements;
    } catch (ValueException broken) {
      return null;
    }
  }

  static @Nullable String member(String json, Object step) {
    JsonReader reader = new JsonReader(json, false);
    return reader.enter(step) ? reader.value(0) : null;
  }

  static Values.Json parse(String text, boolean exact) {
    JsonReader reader = new JsonReader(text, true);
    String value = reader.value(0);
    if (!reader.atEnd()) {
      throw reader.broken();
    }
    if (exact && reader.rounded() != null) {
      throw new ValueException(
          "JSON cannot hold "
              + reader.rounded()
              + " exactly. In PARSE_JSON, write wide_number_mode => 'round'.");
    }
    return new Values.Json(value);
  }

  static String type(String json) {
    return switch (new JsonReader(json, false).peek()) {
      case '{' -> "object";
      case '[' -> "array";
      case '"' -> "string";
      case 't', 'f' -> "boolean";
      case 'n' -> "null";
      default -> "number";
    };
  }

  static @Nullable String scalarOfType(String json, String wanted) {
    boolean whole = wanted.equals("whole number");
    if (!type(json).equals(whole ? "number" : wanted)) {
      throw new ValueException("The JSON value " + json + " is not a " + wanted + ".");
    }
    return whole ? String.valueOf(new BigDecimal(json).longValueExact()) : scalar(json);
  }

  /** What TO_JSON_STRING gives for a value that is neither array nor struct. */
  static String scalarText(Object value) {
    if (value instanceof Double real) {
      return Double.isFinite(real) ? Conversions.floatText(real) : Values.json(real);
    }
    if (value instanceof Number) {
      BigDecimal number = new BigDecimal(value.toString()).stripTrailingZeros();
      boolean exact =
          number.scale() <= 0 && number.abs().compareTo(BigDecimal.valueOf(1L << 53)) <= 0;
      return exact ? number.toPlainString() : Values.jsonString(number.toPlainString());
    }
    return value instanceof Values.Interval interval
        ? Values.jsonString(Intervals.iso(interval))
        : Values.json(value);
  }

  private static boolean isNested(String value) {
    return value.startsWith("{") || value.startsWith("[");
  }

  static @Nullable String scalar(String value) {
    return value.startsWith("\"")
        ? new JsonReader(value, false).string()
        : isNested(value) || value.equals("null") ? null : value;
  }
}
