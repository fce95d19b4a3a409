package dev.assay.sql.function;

import dev.assay.sql.Dialect;
import dev.assay.sql.function.Operand.Form;
import dev.assay.sql.runtime.Conversions;
import dev.assay.sql.runtime.ValueException;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import dev.assay.sql.type.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** CAST. Tidy values convert in the engine, and any others in Java. */
final class Casts {
  private static final String DATE = "[1-9]\\d{3}-\\d\\d-\\d\\d";
  private static final String TIME = "(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d";

  private Casts() {}

  static Resolved explicit(Operand operand, Type wanted, boolean safe) {
    if (operand.form() != Form.UNTYPED
        && operand.form() != Form.FAILURE
        && !exists(operand.type(), wanted)) {
      throw new CallException(
          "There is no cast from " + operand.type() + " to " + wanted + ".", true);
    }
    Resolved cast =
        exactly(
            operand,
            narrowed(wanted, operand.form() == Form.UNTYPED ? Type.numeric(1, 0) : operand.type()),
            safe);
    Object value = cast.result().value();
    return value instanceof BigDecimal
        ? constant(Operand.constant(narrowed(wanted, Values.typeOf(value)), value))
        : cast;
  }

  /** A conversion that the user did not write, to exactly this type. */
  static Resolved coercion(Operand operand, Type target) {
    return exactly(operand, target, false);
  }

  /** A decimal type with only the digits that values of the source type need. */
  static Type narrowed(Type wanted, Type source) {
    if (!(wanted.equals(Type.NUMERIC) || wanted.equals(Type.BIGNUMERIC))
        || !(source.isDecimal() || source.is(Kind.INT64))) {
      return wanted;
    }
    Type same =
        wanted.is(Kind.NUMERIC)
            ? Type.numeric(source.precision(), source.scale())
            : Type.bigNumeric(source.precision(), source.scale());
    return same.kind() == wanted.kind() ? same : wanted;
  }

  private static Resolved exactly(Operand operand, Type target, boolean safe) {
    boolean scalar = !target.is(Kind.ARRAY) && !target.is(Kind.STRUCT);
    if (operand.isKnown() && (scalar || operand.isNull() || operand.form() == Form.UNTYPED)) {
      Object value = operand.value();
      try {
        boolean digits = target.isDecimal() && operand.written() != null;
        return constant(
            Operand.constant(
                target,
                value == null || operand.type().equals(target) || !scalar
                    ? value
                    : Conversions.cast(digits ? operand.exact() : value, target.kind())));
      } catch (ValueException e) {
        if (safe) {
          return constant(Operand.constant(target, null));
        }
        if (operand.form() == Form.LITERAL) {
          throw new CallException(e.getMessage(), true);
        }
      }
    }
    List<Operand> operands = List.of(Operand.of(operand.type()));
    return Lowering.resolved(
        "CAST",
        operands,
        operands,
        target,
        safe ? Modifiers.SAFE : Modifiers.NONE,
        false,
        operand.form() == Form.FAILURE ? call -> call.cast(call.argument(0)) : Casts::lower);
  }

  private static Resolved constant(Operand value) {
    return new Resolved() {
      @Override
      public Operand result() {
        return value;
      }

      @Override
      public String lower(Dialect dialect, CallText text) {
        return Literals.text(value.value(), value.type(), dialect);
      }
    };
  }

  private static boolean exists(Type from, Type to) {
    if (from.is(Kind.STRUCT) && to.is(Kind.STRUCT)) {
      return from.fields().size() == to.fields().size()
          && IntStream.range(0, to.fields().size())
              .allMatch(i -> exists(from.fields().get(i).type(), to.fields().get(i).type()));
    }
    if (from.sameAs(to) || (from.isNumber() && to.isNumber())) {
      return true;
    }
    if (from.is(Kind.STRING) || to.is(Kind.STRING)) {
      return from.isOrderable() && to.isOrderable();
    }
    if (from.isTemporal() && to.isTemporal()) {
      return !from.is(Kind.TIME) && !(from.is(Kind.DATE) && to.is(Kind.TIME));
    }
    return (from.is(Kind.BOOL) && to.is(Kind.INT64)) || (from.is(Kind.INT64) && to.is(Kind.BOOL));
  }

  static String lower(Lowering call) {
    Type from = call.typeOf(0);
    Type to = call.type();
    String value = call.argument(0);
    if (from.equals(to)) {
      return value;
    }
    if (to.is(Kind.STRUCT)) {
      return struct(call);
    }
    if (to.is(Kind.ARRAY)) {
      return call.pick(
              "list_transform(" + value + ", lambda e_: ", "transform(" + value + ", e_ -> ")
          + lower(call.with("CAST", to.element(), List.of(from.element()), List.of("e_")))
          + ")";
    }
    if (from.isTemporal() && to.isTemporal()) {
      return Wire.ofMicros(call.fill("{micros:0}"), to, call.dialect());
    }
    String java = call.java("AS_" + to.kind());
    if (from.is(Kind.STRING)) {
      return ofText(call, java);
    }
    if (to.is(Kind.STRING)) {
      return toText(call, java);
    }
    if (from.is(Kind.FLOAT64) && to.is(Kind.INT64)) {
      return call.fill("CASE WHEN abs({0}) < 9e18 THEN CAST(round({0}) AS BIGINT) ELSE ")
          + java
          + " END";
    }
    if (from.is(Kind.FLOAT64)) {
      return !call.isDuckDb() || !to.equals(Type.NUMERIC)
          ? java
          : call.fill(
                  "CASE WHEN abs({0}) < 1e5 AND abs({0} * 1e9 - round({0} * 1e9)) < 0.4 THEN CAST(CAST(CAST(round({0} * 1e9) AS BIGINT) AS DECIMAL(17,0)) * 0.000000001 AS {type}) ELSE ")
              + java
              + " END";
    }
    if (from.isDecimal() && to.is(Kind.INT64)) {
      return call.fill("COALESCE(TRY_CAST(round({0}) AS BIGINT), ") + java + ")";
    }
    if (from.isDecimal() && to.is(Kind.FLOAT64) && from.precision() > 15 && call.isDuckDb())
    // DuckDB's own cast rounds twice when there are more digits than a double holds.
    {
      return call.fill(
          "CASE WHEN abs(CAST({0} AS DOUBLE)) < 9e"
              + (15 - from.scale())
              + " THEN CAST({0} AS DOUBLE) ELSE CAST(CAST({0} AS VARCHAR) AS DOUBLE) END");
    }
    return from.is(Kind.BIGNUMERIC) && to.is(Kind.NUMERIC) ? java : call.cast(value);
  }

  private static String struct(Lowering call) {
    Type from = call.typeOf(0);
    List<String> fields = new ArrayList<>();
    for (int i = 0; i < from.fields().size(); i++) {
      fields.add(
          lower(
              call.with(
                  "CAST",
                  call.type().fields().get(i).type(),
                  List.of(from.fields().get(i).type()),
                  List.of(Literals.field(call.argument(0), from, i, call.dialect())))));
    }
    return "CASE WHEN "
        + call.argument(0)
        + " IS NOT NULL THEN "
        + Literals.struct(fields, call.type(), call.dialect())
        + " END";
  }

  private static String ofText(Lowering call, String java) {
    Type to = call.type();
    String tidy =
        switch (to.kind()) {
          case INT64 -> call.fill("CAST(TRY_CAST({0} AS BIGINT) AS {text}) = {0}");
          case BOOL -> call.fill("{0} IN ('true', 'false', 'TRUE', 'FALSE')");
          case FLOAT64, NUMERIC -> call.matches(call.argument(0), "-?\\d{1,18}(?:\\.\\d{1,9})?");
          case DATE -> call.matches(call.argument(0), DATE);
          case TIME -> call.matches(call.argument(0), TIME);
          case DATETIME, TIMESTAMP -> call.matches(call.argument(0), DATE + "[ T]" + TIME);
          case BIGNUMERIC, STRING, BYTES, INTERVAL, JSON, GEOGRAPHY, ARRAY, STRUCT -> null;
        };
    if (tidy == null) {
      return to.is(Kind.BYTES) ? call.fill(call.pick("encode({0})", "CAST({0} AS BINARY)")) : java;
    }
    String quick =
        to.is(Kind.TIMESTAMP) && call.isDuckDb()
            ? "make_timestamptz(epoch_us(TRY_CAST({0} AS TIMESTAMP)))"
            : "TRY_CAST({0} AS {type})";
    // Text with a character that no number has is spared the trip to Java.
    String rest =
        to.isNumber() && call.modifiers().safe()
            ? "CASE WHEN "
                + call.matches(
                    call.argument(0),
                    "(?i:[-+.\\da-fx \\t-\\r]*\\d[-+.\\da-fx \\t-\\r]*|[-+ \\t-\\r]*(?:inf|infinity|nan)[ \\t-\\r]*)")
                + " THEN "
                + java
                + " END"
            : java;
    return "COALESCE(CASE WHEN " + tidy + " THEN " + call.fill(quick) + " END, " + rest + ")";
  }

  private static String toText(Lowering call, String java) {
    Type from = call.typeOf(0);
    String plain = call.cast(call.argument(0));
    if (from.isDecimal()) {
      return from.scale() == 0
          ? plain
          : from.scale() == from.precision() || !call.isDuckDb()
              ? java
              : "rtrim(rtrim(" + plain + ", '0'), '.')";
    }
    if (from.is(Kind.DATETIME) || from.is(Kind.TIME)) {
      return call.fill("CASE WHEN {micros:0} % 1000000 = 0 THEN ")
          + plain
          + " ELSE "
          + java
          + " END";
    }
    return from.is(Kind.INT64) || from.is(Kind.BOOL) || from.is(Kind.DATE) ? plain : java;
  }
}
