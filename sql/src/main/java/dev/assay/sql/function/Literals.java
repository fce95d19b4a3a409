package dev.assay.sql.function;

import dev.assay.sql.Dialect;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes values, and the constructors of arrays and structs, in each dialect. */
public final class Literals {
  private Literals() {}

  /** The text of a value of this type, safe to put beside any operator. */
  public static String text(@Nullable Object value, Type type, Dialect dialect) {
    if (value == null) {
      return cast("NULL", type, dialect);
    }
    return switch (type.kind()) {
      case BOOL -> value.equals(true) ? "TRUE" : "FALSE";
      case INT64 -> integer(((Number) value).longValue(), dialect);
      case FLOAT64 -> floating(((Number) value).doubleValue(), dialect);
      case NUMERIC, BIGNUMERIC -> {
        String digits = string(Values.text(new BigDecimal(value.toString())), dialect);
        yield dialect == Dialect.BIGQUERY ? type + " " + digits : cast(digits, type, dialect);
      }
      case STRING -> string((String) value, dialect);
      case BYTES -> bytes(((Values.Bytes) value).bytes(), dialect);
      case DATE, TIME, DATETIME, TIMESTAMP -> temporal(value, type, dialect);
      case INTERVAL -> interval((Values.Interval) value, dialect);
      case JSON -> {
        String json = string(Values.text(value), dialect);
        yield dialect == Dialect.BIGQUERY ? "JSON " + json : cast(json, type, dialect);
      }
      case GEOGRAPHY -> {
        String shape = string(value.toString(), dialect);
        yield dialect == Dialect.BIGQUERY ? "ST_GEOGFROMTEXT(" + shape + ")" : shape;
      }
      case ARRAY -> {
        List<String> items = new ArrayList<>();
        for (Object item : (List<?>) value) {
          items.add(text(item, type.element(), dialect));
        }
        yield array(items, type, dialect);
      }
      case STRUCT -> {
        List<String> items = new ArrayList<>();
        for (Object item : ((Values.Struct) value).values()) {
          items.add(text(item, type.fields().get(items.size()).type(), dialect));
        }
        yield struct(items, type, dialect);
      }
    };
  }

  public static String string(String text, Dialect dialect) {
    if (dialect == Dialect.DUCKDB) {
      String quoted = "'" + text.replace("'", "''") + "'";
      return text.indexOf(0) < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
    }
    boolean raw = dialect == Dialect.BIGQUERY && text.contains("\\") && !text.endsWith("\\");
    StringBuilder quoted = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int escape = "\\'\n\r\t".indexOf(c);
      // Spark replaces ${name} in a statement before it parses it.
      boolean variable = dialect == Dialect.SPARK && c == '{' && text.startsWith("$", i - 1);
      if (escape >= 0) {
        quoted.append('\\').append("\\'nrt".charAt(escape));
        raw &= c == '\\';
      } else if (variable || isInvisible(c)) {
        quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
        raw = false;
      } else {
        quoted.append(c);
      }
    }
    return raw ? "r'" + text + "'" : quoted.append('\'').toString();
  }

  /** A name in the dialect's quotes. */
  public static String identifier(String name, Dialect dialect) {
    return switch (dialect) {
      case BIGQUERY ->
          "`"
              + name.replace("\\", "\\\\")
                  .replace("`", "\\`")
                  .replace("\n", "\\n")
                  .replace("\r", "\\r")
              + "`";
      case DUCKDB -> '"' + name.replace("\"", "\"\"") + '"';
      case SPARK -> "`" + name.replace("`", "``") + "`";
    };
  }

  /** An array of this type, from elements that already have its element type. */
  public static String array(List<String> elements, Type type, Dialect dialect) {
    String items = String.join(", ", elements);
    if (dialect == Dialect.BIGQUERY) {
      return (elements.isEmpty() ? TypeNames.of(type, dialect) : "") + "[" + items + "]";
    }
    String array = dialect == Dialect.DUCKDB ? "[" + items + "]" : "array(" + items + ")";
    return elements.isEmpty() ? cast(array, type, dialect) : array;
  }

  /** A struct of this type, from values that already have the types of its fields. */
  public static String struct(List<String> values, Type type, Dialect dialect) {
    StringJoiner fields = new StringJoiner(", ");
    for (int i = 0; i < values.size(); i++) {
      String name = type.fields().get(i).name();
      String stored = type.storedName(i);
      fields.add(
          switch (dialect) {
            case BIGQUERY ->
                values.get(i) + (name.isEmpty() ? "" : " AS " + identifier(name, dialect));
            case DUCKDB -> identifier(stored, dialect) + " := " + values.get(i);
            case SPARK -> string(stored, dialect) + ", " + values.get(i);
          });
    }
    return switch (dialect) {
      case BIGQUERY -> "STRUCT(" + fields + ")";
      case DUCKDB -> "struct_pack(" + fields + ")";
      case SPARK -> "named_struct(" + fields + ")";
    };
  }

  /** The field at this position, from zero, of a struct of this type. */
  public static String field(String struct, Type type, int index, Dialect dialect) {
    String name = type.storedName(index);
    return dialect == Dialect.DUCKDB
        ? "struct_extract(" + struct + ", " + string(name, dialect) + ")"
        : struct + "." + identifier(name, dialect);
  }

  static String cast(String text, Type type, Dialect dialect) {
    return "CAST(" + text + " AS " + TypeNames.of(type, dialect) + ")";
  }

  private static boolean isInvisible(char c) {
    return Character.isISOControl(c)
        || Character.getType(c) == Character.FORMAT
        || (c != ' ' && Character.isSpaceChar(c));
  }

  private static String integer(long value, Dialect dialect) {
    String digits = value + (dialect == Dialect.SPARK ? "L" : "");
    if (dialect == Dialect.DUCKDB) {
      return cast(digits, Type.INT64, dialect);
    }
    return value < 0 ? "(" + digits + ")" : digits;
  }

  private static String floating(double value, Dialect dialect) {
    String digits = Double.toString(value);
    if (!Double.isFinite(value) || digits.equals("-0.0")) {
      return cast("'" + digits + "'", Type.FLOAT64, dialect);
    }
    String number =
        switch (dialect) {
          case BIGQUERY -> digits.toLowerCase(Locale.ROOT);
          case DUCKDB -> digits.contains("E") ? digits : digits + "e0";
          case SPARK -> digits + "D";
        };
    return value < 0 ? "(" + number + ")" : number;
  }

  private static String bytes(byte[] bytes, Dialect dialect) {
    String hex = HexFormat.of().formatHex(bytes);
    return switch (dialect) {
      case BIGQUERY -> "b'" + HexFormat.of().withPrefix("\\x").formatHex(bytes) + "'";
      case DUCKDB -> "unhex('" + hex + "')";
      case SPARK -> "X'" + hex + "'";
    };
  }

  private static String temporal(Object value, Type type, Dialect dialect) {
    String text =
        value instanceof Instant instant
            ? Values.text(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)) + "+00"
            : Values.text(value);
    String quoted = "'" + text.replace('T', ' ') + "'";
    return dialect == Dialect.BIGQUERY ? type + " " + quoted : cast(quoted, type, dialect);
  }

  private static String interval(Values.Interval value, Dialect dialect) {
    return switch (dialect) {
      case BIGQUERY -> "INTERVAL '" + value + "' YEAR TO SECOND";
      case DUCKDB ->
          "(to_months(%s) + to_days(%s) + to_microseconds(%s))"
              .formatted(value.months(), value.days(), value.micros());
      case SPARK ->
          "make_interval(0, %s, 0, %s, 0, 0, %s)"
              .formatted(
                  value.months(),
                  value.days(),
                  BigDecimal.valueOf(value.micros(), 6).toPlainString());
    };
  }
}
