package dev.assay.sql.dialect;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.ArrayList;
import java.util.List;

/** CAST. Tidy values convert in the engine, and any others in Java. */
public final class CastBodies {
  private static final String DATE = "[1-9]\\d{3}-\\d\\d-\\d\\d";
  private static final String TIME = "(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d";
  private static final String MAY_BE_NUMBER =
      "(?i:[-+.\\da-fx \\t-\\r]*\\d[-+.\\da-fx \\t-\\r]*|[-+ \\t-\\r]*(?:inf|infinity|nan)[ \\t-\\r]*)";

  private CastBodies() {}

  public static String convert(Lowering call) {
    Type from = call.typeOf(0);
    Type to = call.type();
    String value = call.argument(0);
    if (from.equals(to)) {
      return value;
    } else if (to.is(Kind.STRUCT)) {
      return struct(call);
    } else if (to.is(Kind.ARRAY)) {
      return call.syntax().transform(value, "e_", call.convert("e_", from.element(), to.element()));
    } else if (from.isTemporal() && to.isTemporal()) {
      return call.ofMicros(call.micros(0));
    } else if (from.is(Kind.STRING)) {
      return ofText(call, "TRY_CAST({0} AS {type})");
    }
    return to.is(Kind.STRING) ? toText(call) : ofNumber(call);
  }

  /** The same cast, in Java. */
  public static String java(Lowering call) {
    return call.java("AS_" + call.type().kind());
  }

  /** {@code quick} is the template that converts tidy text. */
  public static String ofText(Lowering call, String quick) {
    Type to = call.type();
    String text = call.argument(0);
    String tidy =
        switch (to.kind()) {
          case INT64 -> call.fill("CAST(TRY_CAST({0} AS BIGINT) AS {text}) = {0}");
          case BOOL -> call.fill("{0} IN ('true', 'false', 'TRUE', 'FALSE')");
          case FLOAT64, NUMERIC -> call.matches(text, "-?\\d{1,18}(?:\\.\\d{1,9})?");
          case DATE -> call.matches(text, DATE);
          case TIME -> call.matches(text, TIME);
          case DATETIME, TIMESTAMP -> call.matches(text, DATE + "[ T]" + TIME);
          case BIGNUMERIC, STRING, BYTES, INTERVAL, JSON, GEOGRAPHY, ARRAY, STRUCT -> null;
        };
    if (tidy == null) {
      return to.is(Kind.BYTES) ? call.cast(text) : java(call);
    }
    // Text with a character that no number has is spared the trip to Java.
    String rest =
        to.isNumber() && call.isSafe()
            ? "CASE WHEN " + call.matches(text, MAY_BE_NUMBER) + " THEN " + java(call) + " END"
            : java(call);
    String start = "CASE WHEN " + tidy + " THEN " + call.fill(quick);
    // A date of the right form may still not exist.
    return to.isTemporal()
        ? "COALESCE(" + start + " END, " + rest + ")"
        : start + " WHEN " + text + " IS NOT NULL THEN " + rest + " END";
  }

  private static String ofNumber(Lowering call) {
    Type from = call.typeOf(0);
    Type to = call.type();
    if (from.is(Kind.FLOAT64) && to.is(Kind.INT64)) {
      return call.fill("CASE WHEN abs({0}) < 9e18 THEN CAST(round({0}) AS BIGINT) ELSE ")
          + java(call)
          + " END";
    }
    if (from.isDecimal() && to.is(Kind.INT64)) {
      return call.fill("COALESCE(TRY_CAST(round({0}) AS BIGINT), ") + java(call) + ")";
    }
    return from.is(Kind.FLOAT64) || (from.is(Kind.BIGNUMERIC) && to.is(Kind.NUMERIC))
        ? java(call)
        : call.cast(call.argument(0));
  }

  private static String struct(Lowering call) {
    Type from = call.typeOf(0);
    List<String> fields = new ArrayList<>();
    for (int i = 0; i < from.fields().size(); i++) {
      fields.add(
          call.convert(
              call.syntax().field(call.argument(0), from, i),
              from.fields().get(i).type(),
              call.type().fields().get(i).type()));
    }
    return "CASE WHEN "
        + call.argument(0)
        + " IS NOT NULL THEN "
        + call.syntax().struct(fields, call.type())
        + " END";
  }

  private static String toText(Lowering call) {
    Type from = call.typeOf(0);
    String plain = call.cast(call.argument(0));
    if (from.is(Kind.DATETIME) || from.is(Kind.TIME)) {
      return "CASE WHEN "
          + call.micros(0)
          + " % 1000000 = 0 THEN "
          + plain
          + " ELSE "
          + java(call)
          + " END";
    }
    boolean whole = from.is(Kind.INT64) || (from.isDecimal() && from.scale() == 0);
    return whole || from.is(Kind.BOOL) || from.is(Kind.DATE) ? plain : java(call);
  }
}
