package dev.assay.sql.function;

import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.util.List;

/** NUMERIC arithmetic, in the narrowest type that is exact, and in Java where none is. */
final class Decimals {
  /** The most digits that DuckDB keeps in 64 bits. */
  private static final int NARROW = 18;

  private Decimals() {}

  static Type resultType(String name, List<Operand> operands) {
    Type a = operands.get(0).type();
    Type b = operands.size() > 1 ? operands.get(1).type() : a;
    boolean big = a.is(Kind.BIGNUMERIC) || b.is(Kind.BIGNUMERIC);
    int scale = Math.max(a.scale(), b.scale());
    return switch (Floats.symbol(name)) {
      case "+", "-" -> sized(Math.max(whole(a), whole(b)) + 1, scale, big);
      case "*" ->
          sized(
              whole(a) + whole(b) + (a.scale() + b.scale() > Type.NUMERIC_SCALE ? 1 : 0),
              a.scale() + b.scale(),
              big);
      case "/" ->
          big ? Type.BIGNUMERIC : sized(whole(a) + b.scale() + 1, Type.NUMERIC_SCALE, false);
      case "DIV" -> sized(whole(a) + b.scale(), 0, big);
      case "MOD" -> sized(Math.max(whole(a), whole(b)), scale, big);
      case "SUM" ->
          big
              ? Type.bigNumeric(Math.max(TypeNames.WIDEST, a.precision()), a.scale())
              : sized(Type.NUMERIC_WHOLE_DIGITS, a.scale(), false);
      case "AVG" -> big ? Type.BIGNUMERIC : sized(whole(a) + 1, Type.NUMERIC_SCALE, false);
      case "ROUND", "TRUNC" ->
          sized(
              whole(a) + 1,
              operands.get(1).value() instanceof Long digits
                  ? (int) Math.max(0, Math.min(digits, a.scale()))
                  : a.scale(),
              big);
      default -> sized(whole(a) + 1, 0, big);
    };
  }

  static String arithmetic(Lowering call) {
    String symbol = Floats.symbol(call.name());
    Type a = call.typeOf(0);
    Type b = call.typeOf(1);
    Type result = call.type();
    if (symbol.equals("/")) {
      return divide(call);
    }
    int scale = symbol.equals("*") ? a.scale() + b.scale() : Math.max(a.scale(), b.scale());
    int whole = symbol.equals("*") ? whole(a) + whole(b) : Math.max(whole(a), whole(b)) + 1;
    String java = result.is(Kind.BIGNUMERIC) ? null : call.java("$" + symbol);
    boolean exact = whole <= whole(result) && whole + scale < TypeNames.WIDEST;
    String direct = inWidth(call, symbol, Math.min(whole + scale, TypeNames.WIDEST));
    if (!exact && java == null) {
      throw call.refusal("BIGNUMERIC arithmetic of more than 38 digits");
    }
    if (!call.isDuckDb()) {
      return exact || java == null ? call.fill("CAST({0} " + symbol + " {1} AS {type})") : java;
    }
    String size = "abs(CAST({0} AS DOUBLE) " + symbol + " CAST({1} AS DOUBLE))";
    String rest =
        exact
            ? direct
            : "CASE WHEN "
                + call.fill(size)
                + " < 9e"
                + Math.min(28, 36 - scale)
                + " THEN "
                + direct
                + " ELSE "
                + java
                + " END";
    if (!symbol.equals("*") || whole + scale <= NARROW || scale > 9) {
      return rest;
    }
    // Most products fit in 64 bits, where they are many times faster.
    return call.fill(
            "CASE WHEN abs(CAST({0} AS DOUBLE)) < 1e"
                + (9 - a.scale())
                + " AND abs(CAST({1} AS DOUBLE)) < 1e"
                + (9 - b.scale())
                + " THEN ")
        + inWidth(call, symbol, NARROW)
        + " ELSE "
        + rest
        + " END";
  }

  private static String inWidth(Lowering call, String symbol, int width) {
    return call.fill(
        "CAST(CAST({0} AS "
            + TypeNames.decimal(width, call.typeOf(0).scale())
            + ") "
            + symbol
            + " CAST({1} AS "
            + TypeNames.decimal(width, call.typeOf(1).scale())
            + ") AS {type})");
  }

  /** Divides whole numbers of 128 bits, since both engines' own division rounds differently. */
  static String divide(Lowering call) {
    if (call.type().is(Kind.BIGNUMERIC)) {
      throw call.refusal("BIGNUMERIC division");
    }
    String java = call.java("$/");
    if (!call.isDuckDb()) {
      return java;
    }
    Type a = call.typeOf(0);
    Type b = call.typeOf(1);
    int shift = Type.NUMERIC_SCALE + b.scale() - a.scale();
    String dividend =
        "abs(" + unscaled("{0}", a) + ") * CAST('2" + "0".repeat(shift) + "' AS HUGEINT)";
    String quotient =
        "(" + dividend + " // abs(" + unscaled("{1}", b) + ") + 1) // 2 * sign({0}) * sign({1})";
    return call.fill(
            "CASE WHEN {1} != 0 AND abs(CAST({0} AS DOUBLE)) < 1e"
                + (27 - Math.max(a.scale(), b.scale()))
                + " AND abs(CAST({1} AS DOUBLE)) < 1e"
                + (37 - 2 * b.scale())
                + " THEN CAST(CAST("
                + quotient
                + " AS DECIMAL(38,0)) * 0.000000001 AS {type}) ELSE ")
        + java
        + " END";
  }

  private static String unscaled(String value, Type type) {
    return type.scale() == 0
        ? "CAST(" + value + " AS HUGEINT)"
        : "CAST(CAST("
            + value
            + " AS "
            + TypeNames.decimal(
                type.precision() + type.scale() < NARROW ? NARROW : TypeNames.WIDEST, type.scale())
            + ") * 1"
            + "0".repeat(type.scale())
            + " AS HUGEINT)";
  }

  static String round(Lowering call) {
    boolean plain =
        call.arguments().size() == 2
            && call.name().equals("ROUND")
            && whole(call.typeOf(0)) < whole(call.type());
    if (!(call.known(1) instanceof Long digits) || digits < 0 || call.arguments().size() > 2) {
      return call.java();
    }
    if (digits >= call.typeOf(0).scale()) {
      return call.fill("CAST({0} AS {type})");
    }
    String rounded = "CAST(round({0}, " + digits + ") AS {type})";
    return call.fill(
        plain
            ? rounded
            : call.name().equals("ROUND")
                ? "CASE WHEN abs(CAST({0} AS DOUBLE)) < 9e28 THEN " + rounded + " ELSE {java} END"
                : call.pick("CAST(trunc({0}, " + digits + ") AS {type})", "{java}"));
  }

  private static int whole(Type type) {
    return type.precision() - type.scale();
  }

  private static Type sized(int whole, int scale, boolean big) {
    if (big) {
      return Type.bigNumeric(Math.min(76, whole + scale), Math.min(38, scale));
    }
    int kept = Math.min(scale, Type.NUMERIC_SCALE);
    return Type.numeric(Math.min(whole, Type.NUMERIC_WHOLE_DIGITS) + kept, kept);
  }
}
