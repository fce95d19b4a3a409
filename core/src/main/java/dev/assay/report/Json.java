package dev.assay.report;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A JSON value whose keys keep their order. Asking for what is absent gives {@link #NULL}. */
public final class Json {
  public static final Json NULL = new Json(null, null, null);

  private final @Nullable Map<String, Json> fields;
  private final @Nullable List<Json> elements;
  private final @Nullable Object scalar;
  private final @Nullable Text marked;

  private Json(
      @Nullable Map<String, Json> fields, @Nullable List<Json> elements, @Nullable Object scalar) {
    this(fields, elements, scalar, null);
  }

  private Json(
      @Nullable Map<String, Json> fields,
      @Nullable List<Json> elements,
      @Nullable Object scalar,
      @Nullable Text marked) {
    this.fields = fields;
    this.elements = elements;
    this.scalar = scalar;
    this.marked = marked;
  }

  public static Json object() {
    return new Json(new LinkedHashMap<>(), null, null);
  }

  public static Json array() {
    return new Json(null, new ArrayList<>(), null);
  }

  public static Json array(Iterable<?> values) {
    return array(values, value -> value);
  }

  public static <T> Json array(Iterable<T> values, Function<T, ?> toValue) {
    Json array = array();
    values.forEach(value -> array.add(toValue.apply(value)));
    return array;
  }

  /**
   * Converts a Java value. Counts and finite doubles become numbers; a BigDecimal becomes a string,
   * so that money stays exact; maps, collections, optionals and reports are converted in depth; a
   * {@link Text} becomes a string that keeps its marks; anything else becomes its text.
   */
  public static Json of(@Nullable Object value) {
    if (value == null) {
      return NULL;
    } else if (value instanceof Json json) {
      return json;
    } else if (value instanceof Text text) {
      return new Json(null, null, text.toString(), text);
    } else if (value instanceof Report report) {
      return report.json();
    } else if (value instanceof Optional<?> optional) {
      return of(optional.orElse(null));
    } else if (value instanceof Collection<?> values) {
      return array(values);
    } else if (value instanceof Map<?, ?> map) {
      Json object = object();
      map.forEach((key, entry) -> object.put(String.valueOf(key), entry));
      return object;
    }
    return new Json(null, null, scalarOf(value));
  }

  /** A decimal written as a JSON number, digit for digit. */
  public static Json number(BigDecimal value) {
    return new Json(null, null, value);
  }

  public static Json parse(String text) {
    return JsonText.read(text);
  }

  public Json put(String key, @Nullable Object value) {
    Objects.requireNonNull(fields, "not an object").put(key, of(value));
    return this;
  }

  /** Like {@link #put}, but leaves the key out when there is no value. */
  public Json putIfPresent(String key, @Nullable Object value) {
    return of(value).isNull() ? this : put(key, value);
  }

  public Json add(@Nullable Object value) {
    Objects.requireNonNull(elements, "not an array").add(of(value));
    return this;
  }

  public Json get(String key) {
    return fields().getOrDefault(key, NULL);
  }

  public Json get(int index) {
    return index >= 0 && index < elements().size() ? elements().get(index) : NULL;
  }

  public boolean has(String key) {
    return fields().containsKey(key);
  }

  /** The entries of an object; none for any other value. */
  public Map<String, Json> fields() {
    return fields == null ? Map.of() : Collections.unmodifiableMap(fields);
  }

  /** The elements of an array; none for any other value. */
  public List<Json> elements() {
    return elements == null ? List.of() : Collections.unmodifiableList(elements);
  }

  public int size() {
    return fields().size() + elements().size();
  }

  public boolean isNull() {
    return fields == null && elements == null && scalar == null;
  }

  public boolean isObject() {
    return fields != null;
  }

  public boolean isArray() {
    return elements != null;
  }

  public boolean isNumber() {
    return scalar instanceof BigDecimal;
  }

  public boolean isText() {
    return scalar instanceof String;
  }

  /** A string's own text, the empty text for null, and the JSON of anything else. */
  public String asText() {
    return scalar instanceof String text ? text : isNull() ? "" : toString();
  }

  public @Nullable String textOrNull() {
    return isNull() ? null : asText();
  }

  public BigDecimal asDecimal() {
    return scalar instanceof BigDecimal number ? number : new BigDecimal(asText());
  }

  public long asLong() {
    return asDecimal().longValueExact();
  }

  public double asDouble() {
    return asDecimal().doubleValue();
  }

  public boolean asBoolean() {
    return scalar instanceof Boolean truth && truth;
  }

  /** The same value, which any mask hides whole. */
  public Json raw() {
    return new Json(fields, elements, scalar, Text.raw(toString()));
  }

  /** A copy, with what a mask lets through of each string that was given as a {@link Text}. */
  public Json masked(Mask mask) {
    if (marked != null) {
      return of(marked.masked(mask));
    }
    if (fields != null) {
      Json copy = object();
      fields.forEach((key, value) -> copy.put(key, value.masked(mask)));
      return copy;
    }
    return elements == null ? this : array(elements, element -> element.masked(mask));
  }

  /** The text on several lines, indented, with short values kept on one. */
  public String pretty() {
    return JsonText.pretty(this);
  }

  /** The text on one line. */
  @Override
  public String toString() {
    return JsonText.compact(this);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Json json
        && Objects.equals(fields, json.fields)
        && Objects.equals(elements, json.elements)
        && Objects.equals(scalar, json.scalar);
  }

  @Override
  public int hashCode() {
    return Objects.hash(fields, elements, scalar);
  }

  @Nullable Object scalar() {
    return scalar;
  }

  private static Object scalarOf(Object value) {
    if (value instanceof Long || value instanceof Integer || value instanceof BigInteger) {
      return new BigDecimal(value.toString());
    } else if (value instanceof Double number && Double.isFinite(number)) {
      return BigDecimal.valueOf(number);
    } else if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else if (value instanceof LocalDateTime time) {
      // toString would leave out seconds that are zero.
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
    } else if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
    return value instanceof Boolean ? value : value.toString();
  }
}
