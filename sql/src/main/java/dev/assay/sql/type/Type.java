package dev.assay.sql.type;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A GoogleSQL type. A decimal also carries the digits that its values need, so that engines can use
 * a narrow type for it; {@link #equals} counts those digits and {@link #sameAs} does not.
 */
public final class Type {
  /** The type without its parameters. */
  public enum Kind {
    BOOL,
    INT64,
    FLOAT64,
    NUMERIC,
    BIGNUMERIC,
    STRING,
    BYTES,
    DATE,
    TIME,
    DATETIME,
    TIMESTAMP,
    INTERVAL,
    JSON,
    GEOGRAPHY,
    ARRAY,
    STRUCT
  }

  /** A field of a struct; the name is empty when it has none. */
  public record Field(String name, Type type) {}

  public static final int NUMERIC_SCALE = 9;
  public static final int NUMERIC_WHOLE_DIGITS = 29;

  public static final Type BOOL = new Type(Kind.BOOL, 0, 0, List.of());
  public static final Type INT64 = new Type(Kind.INT64, 19, 0, List.of());
  public static final Type FLOAT64 = new Type(Kind.FLOAT64, 0, 0, List.of());
  public static final Type NUMERIC = new Type(Kind.NUMERIC, 38, NUMERIC_SCALE, List.of());
  public static final Type BIGNUMERIC = new Type(Kind.BIGNUMERIC, 76, 38, List.of());
  public static final Type STRING = new Type(Kind.STRING, 0, 0, List.of());
  public static final Type BYTES = new Type(Kind.BYTES, 0, 0, List.of());
  public static final Type DATE = new Type(Kind.DATE, 0, 0, List.of());
  public static final Type TIME = new Type(Kind.TIME, 0, 0, List.of());
  public static final Type DATETIME = new Type(Kind.DATETIME, 0, 0, List.of());
  public static final Type TIMESTAMP = new Type(Kind.TIMESTAMP, 0, 0, List.of());
  public static final Type INTERVAL = new Type(Kind.INTERVAL, 0, 0, List.of());
  public static final Type JSON = new Type(Kind.JSON, 0, 0, List.of());
  public static final Type GEOGRAPHY = new Type(Kind.GEOGRAPHY, 0, 0, List.of());

  private final Kind kind;
  private final int precision;
  private final int scale;
  private final List<Field> parts;

  private Type(Kind kind, int precision, int scale, List<Field> parts) {
    this.kind = kind;
    this.precision = precision;
    this.scale = scale;
    this.parts = parts;
  }

  /** A decimal of so many digits: NUMERIC where that holds them, and otherwise BIGNUMERIC. */
  public static Type numeric(int precision, int scale) {
    if (scale > NUMERIC_SCALE || precision - scale > NUMERIC_WHOLE_DIGITS) {
      return bigNumeric(precision, scale);
    }
    return precision == NUMERIC.precision
        ? NUMERIC
        : new Type(Kind.NUMERIC, Math.max(1, Math.max(precision, scale)), scale, List.of());
  }

  public static Type bigNumeric(int precision, int scale) {
    return new Type(Kind.BIGNUMERIC, Math.max(1, Math.max(precision, scale)), scale, List.of());
  }

  public static Type array(Type element) {
    return new Type(Kind.ARRAY, 0, 0, List.of(new Field("", element)));
  }

  public static Type struct(List<Field> fields) {
    return new Type(Kind.STRUCT, 0, 0, List.copyOf(fields));
  }

  /** The scalar type of this name or alias, in any case. */
  public static Optional<Type> named(String name) {
    return Optional.ofNullable(
        switch (name.toUpperCase(Locale.ROOT)) {
          case "BOOL", "BOOLEAN" -> BOOL;
          case "INT64", "INT", "INTEGER", "BIGINT", "SMALLINT", "TINYINT", "BYTEINT" -> INT64;
          case "FLOAT64" -> FLOAT64;
          case "NUMERIC", "DECIMAL" -> NUMERIC;
          case "BIGNUMERIC", "BIGDECIMAL" -> BIGNUMERIC;
          case "STRING" -> STRING;
          case "BYTES" -> BYTES;
          case "DATE" -> DATE;
          case "TIME" -> TIME;
          case "DATETIME" -> DATETIME;
          case "TIMESTAMP" -> TIMESTAMP;
          case "INTERVAL" -> INTERVAL;
          case "JSON" -> JSON;
          case "GEOGRAPHY" -> GEOGRAPHY;
          default -> null;
        });
  }

  public Kind kind() {
    return kind;
  }

  /** The digits of a decimal or an INT64. */
  public int precision() {
    return precision;
  }

  /** The digits of a decimal after its point. */
  public int scale() {
    return scale;
  }

  public Type element() {
    if (kind != Kind.ARRAY) {
      throw new IllegalStateException(this + " has no elements");
    }
    return parts.get(0).type();
  }

  public List<Field> fields() {
    return kind == Kind.STRUCT ? parts : List.of();
  }

  /** The name under which an engine keeps a field: its own, unless that is absent or repeated. */
  public String storedName(int field) {
    String name = parts.get(field).name();
    boolean usable = !name.isEmpty() && !Character.isLowSurrogate(name.charAt(0));
    for (int i = 0; i < field; i++) {
      usable &= !parts.get(i).name().equalsIgnoreCase(name);
    }
    return usable ? name : "_field_" + (field + 1);
  }

  public boolean is(Kind wanted) {
    return kind == wanted;
  }

  public boolean isNumber() {
    return kind == Kind.INT64 || kind == Kind.FLOAT64 || isDecimal();
  }

  public boolean isDecimal() {
    return kind == Kind.NUMERIC || kind == Kind.BIGNUMERIC;
  }

  public boolean isTemporal() {
    return kind == Kind.DATE
        || kind == Kind.TIME
        || kind == Kind.DATETIME
        || kind == Kind.TIMESTAMP;
  }

  /** Whether values can be sorted, and compared with less and greater. */
  public boolean isOrderable() {
    return parts.isEmpty() && kind != Kind.STRUCT && kind != Kind.JSON && kind != Kind.GEOGRAPHY;
  }

  /** Whether values can be grouped and told apart by DISTINCT. */
  public boolean isGroupable() {
    for (Field part : parts) {
      if (!part.type().isGroupable()) {
        return false;
      }
    }
    return kind != Kind.JSON && kind != Kind.GEOGRAPHY;
  }

  /** Whether values can be tested for equality. */
  public boolean isComparable() {
    return kind == Kind.STRUCT
        ? parts.stream().allMatch(part -> part.type().isComparable())
        : isOrderable();
  }

  /** Whether GoogleSQL counts the two as one type, whatever their digits and field names. */
  public boolean sameAs(Type other) {
    if (kind != other.kind || parts.size() != other.parts.size()) {
      return false;
    }
    for (int i = 0; i < parts.size(); i++) {
      if (!parts.get(i).type().sameAs(other.parts.get(i).type())) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Type type)
        || !sameAs(type)
        || precision != type.precision
        || scale != type.scale) {
      return false;
    }
    for (int i = 0; i < parts.size(); i++) {
      Field mine = parts.get(i);
      Field theirs = type.parts.get(i);
      if (!mine.name().equals(theirs.name()) || !mine.type().equals(theirs.type())) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind.name(), precision, scale, parts.size());
  }

  @Override
  public String toString() {
    if (kind != Kind.ARRAY && kind != Kind.STRUCT) {
      return kind.name();
    }
    StringJoiner text = new StringJoiner(", ", kind.name() + "<", ">");
    for (Field part : parts) {
      text.add(part.name().isEmpty() ? part.type().toString() : part.name() + " " + part.type());
    }
    return text.toString();
  }

  /** The same arrays and structs, with each type inside them, or this type alone, changed. */
  public Type withLeaves(UnaryOperator<Type> change) {
    if (is(Kind.ARRAY)) {
      return array(element().withLeaves(change));
    }
    return is(Kind.STRUCT)
        ? struct(
            fields().stream()
                .map(field -> new Field(field.name(), field.type().withLeaves(change)))
                .toList())
        : change.apply(this);
  }
}
