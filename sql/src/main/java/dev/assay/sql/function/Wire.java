package dev.assay.sql.function;

import dev.assay.sql.Dialect;
import dev.assay.sql.runtime.JavaCall;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.StringJoiner;

/** Carries values between an engine and Java, as text or as microseconds. */
public final class Wire {
  static final long DAY = 86_400_000_000L;

  private Wire() {}

  /** Microseconds since 1970, or since midnight for a TIME. */
  public static String micros(String text, Type type, Dialect dialect) {
    if (dialect == Dialect.DUCKDB) {
      return "epoch_us(" + text + ")";
    }
    if (type.is(Kind.DATE)) {
      return "(unix_date(" + text + ") * " + DAY + "L)";
    }
    return "unix_micros(CAST("
        + (type.is(Kind.TIME) ? "'1970-01-01 ' || " : "")
        + text
        + " AS TIMESTAMP_LTZ))";
  }

  static String ofMicros(String micros, Type type, Dialect dialect) {
    if (dialect == Dialect.DUCKDB) {
      return type.is(Kind.TIMESTAMP)
          ? "make_timestamptz(" + micros + ")"
          : Literals.cast("make_timestamp(" + micros + ")", type, dialect);
    }
    String timestamp = "timestamp_micros(" + micros + ")";
    return type.is(Kind.TIME)
        ? "regexp_replace(date_format(" + timestamp + ", 'HH:mm:ss.SSSSSS'), '([.]000)?000$', '')"
        : Literals.cast(timestamp, type, dialect);
  }

  static String call(
      Lowering call, String function, Type result, List<Type> types, List<String> arguments) {
    StringJoiner text = new StringJoiner(", ", JavaCall.NAME + "(", ")");
    text.add(call.string(JavaCall.describe(function, call.modifiers().safe(), types)));
    for (int i = 0; i < JavaCall.MOST_ARGUMENTS; i++) {
      text.add(i < types.size() ? encode(arguments.get(i), types.get(i), call) : "''");
    }
    if (result.is(Kind.ARRAY)) {
      return call.cast(
          "from_json(" + text + call.pick(", '[\"VARCHAR\"]')", ", 'array<string>')"), result);
    }
    if (result.isTemporal()) {
      return ofMicros(call.cast(text.toString(), Type.INT64), result, call.dialect());
    }
    return result.is(Kind.STRING)
        ? text.toString()
        : result.is(Kind.BYTES) ? "unhex(" + text + ")" : call.cast(text.toString(), result);
  }

  private static String encode(String text, Type type, Lowering call) {
    if (type.is(Kind.STRING) || type.is(Kind.BYTES)) {
      return type.is(Kind.STRING) ? text : "hex(" + text + ")";
    }
    return call.cast(type.isTemporal() ? micros(text, type, call.dialect()) : text, Type.STRING);
  }
}
