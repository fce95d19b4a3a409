package dev.assay.sql.print;

import static java.util.stream.Collectors.joining;

import dev.assay.sql.parse.Keywords;
import dev.assay.sql.tree.Symbol;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** How GoogleSQL spells names, types and values. */
public final class GoogleSql {
  private GoogleSql() {}

  public static String identifier(String name) {
    return "`"
        + Symbol.shown(name)
            .replace("\\", "\\\\")
            .replace("`", "\\`")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
        + "`";
  }

  /** A name, in backticks only where it must be. */
  public static String name(String name) {
    String shown = Symbol.shown(name);
    return Keywords.isPlainName(shown) ? shown : identifier(shown);
  }

  public static String comment(String text) {
    return text.isBlank()
        ? ""
        : Arrays.stream(text.strip().split("\\R"))
            .map(line -> "-- " + line + "\n")
            .collect(joining());
  }

  /** A string, raw where that spares doubling its backslashes. */
  public static String string(String text) {
    boolean raw =
        text.contains("\\")
            && !text.endsWith("\\")
            && text.chars().noneMatch(c -> c == '\'' || isInvisible((char) c));
    return raw ? "r'" + text + "'" : escaped(text);
  }

  /** A string with backslash escapes, as Spark reads them too. */
  public static String escaped(String text) {
    StringBuilder quoted = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int escape = "\\'\n\r\t".indexOf(c);
      if (escape >= 0) {
        quoted.append('\\').append("\\'nrt".charAt(escape));
      } else if (isInvisible(c)) {
        quoted.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('\'').toString();
  }

  private static boolean isInvisible(char c) {
    return Character.isISOControl(c)
        || Character.getType(c) == Character.FORMAT
        || (c != ' ' && Character.isSpaceChar(c));
  }

  public static String typeName(Type type) {
    if (type.is(Kind.STRUCT)) {
      return type.fields().stream()
          .map(
              field ->
                  (field.name().isEmpty() ? "" : identifier(field.name()) + " ")
                      + typeName(field.type()))
          .collect(joining(", ", "STRUCT<", ">"));
    }
    return type.is(Kind.ARRAY) ? "ARRAY<" + typeName(type.element()) + ">" : type.toString();
  }

  /** A value of exactly this type. A negative number has no brackets. */
  public static String literal(@Nullable Object value, Type type) {
    if (value == null) {
      return "CAST(NULL AS " + typeName(type) + ")";
    }
    return switch (type.kind()) {
      case BOOL -> value.equals(true) ? "TRUE" : "FALSE";
      case INT64 -> value.toString();
      case FLOAT64 -> floating(((Number) value).doubleValue());
      case NUMERIC, BIGNUMERIC ->
          type + " " + string(Values.text(new BigDecimal(value.toString())));
      case STRING -> string((String) value);
      case BYTES ->
          "b'" + HexFormat.of().withPrefix("\\x").formatHex(((Values.Bytes) value).bytes()) + "'";
      case DATE, TIME, DATETIME, TIMESTAMP -> type + " '" + momentText(value) + "'";
      case INTERVAL -> "INTERVAL '" + value + "' YEAR TO SECOND";
      case JSON -> "JSON " + string(Values.text(value));
      case GEOGRAPHY -> "ST_GEOGFROMTEXT(" + string(value.toString()) + ")";
      case ARRAY -> {
        List<?> items = (List<?>) value;
        yield items.stream()
            .map(item -> literal(item, type.element()))
            .collect(joining(", ", items.isEmpty() ? typeName(type) + "[" : "[", "]"));
      }
      case STRUCT -> struct((Values.Struct) value, type);
    };
  }

  /** A date or time as every engine reads it. */
  public static String momentText(Object value) {
    String text =
        value instanceof Instant instant
            ? Values.text(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)) + "+00"
            : Values.text(value);
    return text.replace('T', ' ');
  }

  private static String floating(double value) {
    String digits = Double.toString(value);
    return !Double.isFinite(value) || digits.equals("-0.0")
        ? "CAST('" + digits + "' AS FLOAT64)"
        : digits.toLowerCase(Locale.ROOT);
  }

  private static String struct(Values.Struct value, Type type) {
    StringJoiner fields = new StringJoiner(", ", "STRUCT(", ")");
    for (int i = 0; i < type.fields().size(); i++) {
      Type.Field field = type.fields().get(i);
      fields.add(
          literal(value.values().get(i), field.type())
              + (field.name().isEmpty() ? "" : " AS " + identifier(field.name())));
    }
    return fields.toString();
  }
}
