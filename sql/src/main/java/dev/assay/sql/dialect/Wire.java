package dev.assay.sql.dialect;

import dev.assay.sql.function.Operand;
import dev.assay.sql.runtime.JavaCall;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;
import java.util.StringJoiner;

/** Carries values between an engine and Java, as text. */
final class Wire {
  private Wire() {}

  static String call(Lowering call, String function) {
    List<Type> types = call.operands().stream().map(Operand::type).toList();
    StringJoiner text = new StringJoiner(", ", JavaCall.NAME + "(", ")");
    text.add(call.string(JavaCall.describe(function, call.isSafe(), call.site().number(), types)));
    for (int i = 0; i < JavaCall.MOST_ARGUMENTS; i++) {
      text.add(i < types.size() ? encode(call.argument(i), types.get(i), call.syntax()) : "''");
    }
    return decode(text.toString(), call.type(), call.syntax());
  }

  private static String encode(String value, Type type, Syntax syntax) {
    if (type.is(Kind.STRING) || type.is(Kind.BYTES)) {
      return type.is(Kind.STRING) ? value : "hex(" + value + ")";
    }
    if (type.is(Kind.INTERVAL)) {
      return syntax.intervalText(value);
    }
    return syntax.cast(type.isTemporal() ? syntax.micros(value, type) : value, Type.STRING);
  }

  private static String decode(String text, Type type, Syntax syntax) {
    if (type.is(Kind.ARRAY)) {
      return syntax.cast(syntax.textsOfJson(text), type);
    }
    if (type.isTemporal()) {
      return syntax.ofMicros(syntax.cast(text, Type.INT64), type);
    }
    return type.is(Kind.STRING)
        ? text
        : type.is(Kind.BYTES) ? "unhex(" + text + ")" : syntax.cast(text, type);
  }
}
