package dev.assay.sql.type;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The values that Java has no class for, and the plain text of every value. */
public final class Values {
  /** A STRUCT; a name is empty where the field has none. */
  public record Struct(List<String> names, List<@Nullable Object> values) {
    public Struct {
      names = List.copyOf(names);
      values = Collections.unmodifiableList(new ArrayList<>(values));
    }

    public @Nullable Object get(String name) {
      return values.get(names.indexOf(name));
    }
  }

  /** BYTES, equal by content. */
  public static final class Bytes {
    private final byte[] bytes;

    public Bytes(byte[] bytes) {
      this.bytes = bytes.clone();
    }

    public byte[] bytes() {
      return bytes.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Bytes them && Arrays.equals(bytes, them.bytes);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
      return Base64.getEncoder().encodeToString(bytes);
    }
  }

  /** A JSON value, as its text. */
  public record Json(String text) {}

  /** An INTERVAL, whose three parts do not carry into each other. */
  public record Interval(long months, long days, long micros) {
    @Override
    public String toString() {
      long time = Math.abs(micros);
      return String.format(
          Locale.ROOT,
          "%s%d-%d %d %s%d:%d:%d%s",
          months < 0 ? "-" : "",
          Math.abs(months) / 12,
          Math.abs(months) % 12,
          days,
          micros < 0 ? "-" : "",
          time / 3_600_000_000L,
          time / 60_000_000 % 60,
          time / 1_000_000 % 60,
          fraction((int) (time % 1_000_000)));
    }
  }

  private Values() {}

  /** ISO or plain text for output. NULL is empty; arrays and structs are JSON. */
  public static String text(@Nullable Object value) {
    if (value == null) {
      return "";
    } else if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros().toPlainString();
    } else if (value instanceof Double number) {
      return floatText(number);
    } else if (value instanceof LocalTime time) {
      return timeText(time);
    } else if (value instanceof LocalDateTime moment) {
      return moment.toLocalDate() + "T" + timeText(moment.toLocalTime());
    } else if (value instanceof Instant instant) {
      return text(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)) + "Z";
    } else if (value instanceof Json json) {
      return json.text();
    }
    return value instanceof List || value instanceof Struct ? json(value) : value.toString();
  }

  /** The same, except that a decimal with a scale of its own keeps its zeros, as 49.00 does. */
  public static String shown(@Nullable Object value) {
    return value instanceof BigDecimal number && number.scale() < Type.NUMERIC_SCALE
        ? number.toPlainString()
        : text(value);
  }

  /** The value as JSON, with numbers bare and anything that JSON lacks as its text. */
  public static String json(@Nullable Object value) {
    if (value instanceof List<?> list) {
      StringJoiner items = new StringJoiner(",", "[", "]");
      list.forEach(item -> items.add(json(item)));
      return items.toString();
    } else if (value instanceof Struct struct) {
      StringJoiner members = new StringJoiner(",", "{", "}");
      for (int i = 0; i < struct.names().size(); i++) {
        members.add(jsonString(struct.names().get(i)) + ":" + json(struct.values().get(i)));
      }
      return members.toString();
    }
    boolean bare =
        value instanceof Boolean
            || value instanceof Json
            || (value instanceof Number number && Double.isFinite(number.doubleValue()));
    return value == null ? "null" : bare ? text(value) : jsonString(text(value));
  }

  public static String jsonString(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int escape = "\"\\\b\f\n\r\t".indexOf(c);
      if (escape >= 0) {
        quoted.append('\\').append("\"\\bfnrt".charAt(escape));
      } else if (c < ' ') {
        quoted.append(String.format("\\u%04x", (int) c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }

  /** The type that a Java value stands for; INT64 for NULL, as in GoogleSQL. */
  public static Type typeOf(@Nullable Object value) {
    if (value == null || value instanceof Long || value instanceof Integer) {
      return Type.INT64;
    } else if (value instanceof String) {
      return Type.STRING;
    } else if (value instanceof Boolean) {
      return Type.BOOL;
    } else if (value instanceof Double) {
      return Type.FLOAT64;
    } else if (value instanceof BigDecimal number) {
      BigDecimal plain = number.stripTrailingZeros();
      int scale = Math.max(0, plain.scale());
      return Type.numeric(Math.max(0, plain.precision() - plain.scale()) + scale, scale);
    } else if (value instanceof LocalDate) {
      return Type.DATE;
    } else if (value instanceof LocalTime) {
      return Type.TIME;
    } else if (value instanceof LocalDateTime) {
      return Type.DATETIME;
    } else if (value instanceof Instant) {
      return Type.TIMESTAMP;
    } else if (value instanceof Bytes) {
      return Type.BYTES;
    } else if (value instanceof Json) {
      return Type.JSON;
    } else if (value instanceof Interval) {
      return Type.INTERVAL;
    } else if (value instanceof List<?> list) {
      Type element = null;
      for (Object item : list) {
        if (item != null) {
          element = element == null ? typeOf(item) : Supertypes.of(element, typeOf(item));
        }
      }
      return Type.array(element == null ? Type.INT64 : element);
    } else if (value instanceof Struct struct) {
      List<Type.Field> fields = new ArrayList<>();
      for (int i = 0; i < struct.names().size(); i++) {
        fields.add(new Type.Field(struct.names().get(i), typeOf(struct.values().get(i))));
      }
      return Type.struct(fields);
    }
    throw new IllegalArgumentException("No GoogleSQL type for " + value.getClass());
  }

  private static String timeText(LocalTime time) {
    String whole = time.withNano(0) + (time.getSecond() == 0 ? ":00" : "");
    return whole + fraction(time.getNano() / 1000);
  }

  private static String fraction(int micros) {
    String digits = Integer.toString(1_000_000 + micros);
    return micros == 0 ? "" : "." + digits.substring(1, micros % 1000 == 0 ? 4 : 7);
  }

  private static String floatText(double number) {
    if (!Double.isFinite(number)) {
      return Double.toString(number);
    }
    double size = Math.abs(number);
    return size != 0 && (size < 1e-7 || size >= 1e21)
        ? Double.toString(number).replace(".0E", "E").replace('E', 'e')
        : BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }
}
