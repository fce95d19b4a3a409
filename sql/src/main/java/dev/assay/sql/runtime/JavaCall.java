package dev.assay.sql.runtime;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one function that engines register. Its first argument describes the call, and the others are
 * values as text: times as microseconds since 1970, bytes as hex, and arrays as JSON.
 */
public final class JavaCall {
  public static final String NAME = "assay_call";
  public static final int MOST_ARGUMENTS = 5;
  private static final Map<String, JavaCall> PARSED = new ConcurrentHashMap<>();

  private final Function<Arguments, @Nullable Object> body;
  private final boolean safe;
  private final int site;
  private final List<Kind> kinds = new ArrayList<>();

  private JavaCall(String description) {
    String[] words = description.split(" ");
    body = JavaFunctions.named(words[0]);
    safe = words[1].equals("safe");
    site = Integer.parseInt(words[2]);
    for (int i = 3; i < words.length; i++) {
      kinds.add(Kind.valueOf(words[i]));
    }
  }

  /** {@code site} goes into the {@link ErrorMark} of its errors. */
  public static String describe(String function, boolean safe, int site, List<Type> arguments) {
    return function
        + (safe ? " safe " : " strict ")
        + site
        + arguments.stream().map(type -> " " + type.kind()).collect(joining());
  }

  public static JavaCall of(String description) {
    return PARSED.computeIfAbsent(description, JavaCall::new);
  }

  /** A function for Java's own use, which gives NULL where a value would raise an error. */
  public static JavaCall safe(String function, Type... arguments) {
    return of(describe(function, true, 0, List.of(arguments)));
  }

  public int arity() {
    return kinds.size();
  }

  /** Runs the call. NULL in gives NULL out. */
  public @Nullable String apply(@Nullable String[] texts) {
    Object[] values = new Object[kinds.size()];
    for (int i = 0; i < values.length; i++) {
      String text = texts[i];
      if (text == null) {
        return null;
      }
      values[i] = decode(text, kinds.get(i));
    }
    try {
      Object result = body.apply(new Arguments(values));
      return result == null ? null : encode(result);
    } catch (UnsupportedOperationException e) {
      throw new ValueException(ErrorMark.ofSite(site) + e.getMessage());
    } catch (ValueException | DateTimeException | ArithmeticException e) {
      if (safe) {
        return null;
      }
      throw new ValueException(
          ErrorMark.ofSite(site)
              + (e instanceof ValueException ? "" : "The value is out of range: ")
              + e.getMessage());
    }
  }

  private static Object decode(String text, Kind kind) {
    return switch (kind) {
      case BOOL -> Boolean.valueOf(text);
      case INT64 -> Long.valueOf(text);
      case FLOAT64 -> Conversions.parseFloat(text);
      case NUMERIC, BIGNUMERIC -> new BigDecimal(text);
      case BYTES -> new Values.Bytes(HexFormat.of().parseHex(text));
      case DATE, TIME, DATETIME, TIMESTAMP -> Moments.ofMicros(Long.parseLong(text), kind);
      case JSON -> new Values.Json(text);
      case INTERVAL -> Intervals.ofWire(text);
      case STRING, GEOGRAPHY, ARRAY, STRUCT -> text;
    };
  }

  private static String encode(Object value) {
    if (value instanceof String text) {
      return text;
    }
    if (value instanceof java.time.temporal.Temporal) {
      return Long.toString(Moments.micros(value));
    }
    if (value instanceof Values.Interval interval) {
      return Intervals.wire(interval);
    }
    if (value instanceof Values.Bytes bytes) {
      return HexFormat.of().formatHex(bytes.bytes());
    }
    if (value instanceof List<?> list && !list.isEmpty() && list.get(0) instanceof BigDecimal) {
      // An engine reads a bare number of JSON as a float.
      return Values.json(list.stream().map(Values::text).toList());
    }
    return value instanceof Double ? value.toString() : Values.text(value);
  }
}
