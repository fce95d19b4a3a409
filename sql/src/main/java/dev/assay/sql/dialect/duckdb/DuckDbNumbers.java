package dev.assay.sql.dialect.duckdb;

import dev.assay.sql.dialect.DecimalBodies;
import dev.assay.sql.dialect.FloatBodies;
import dev.assay.sql.dialect.Lowering;
import dev.assay.sql.dialect.Syntax;
import dev.assay.sql.function.DecimalTypes;
import dev.assay.sql.type.Type;
import dev.assay.sql.type.Type.Kind;
import java.math.BigDecimal;
import java.util.List;

/** The arithmetic that DuckDB can do exactly by itself. */
final class DuckDbNumbers {
  /** The most digits that DuckDB keeps in 64 bits. */
  private static final int NARROW = 18;

  private DuckDbNumbers() {}

  static String arithmetic(Lowering call) {
    if (DecimalTypes.symbol(call.name()).equals("/")) {
      return DecimalBodies.arithmetic(call);
    }
    DecimalBodies.Exact exact = DecimalBodies.Exact.of(call);
    String symbol = exact.symbol();
    int digits = exact.whole() + exact.scale();
    String direct = inWidth(call, symbol, Math.min(digits, DecimalTypes.WIDEST));
    String small =
        call.fill(
            "abs(CAST({0} AS DOUBLE) "
                + symbol
                + " CAST({1} AS DOUBLE)) < 9e"
                + Math.min(28, 36 - exact.scale()));
    String rest =
        exact.fits()
            ? direct
            : "CASE WHEN "
                + small
                + " THEN "
                + direct
                + " ELSE "
                + call.java("$" + symbol)
                + " END";
    if (!symbol.equals("*") || digits <= NARROW || exact.scale() > Type.NUMERIC_SCALE) {
      return rest;
    }
    // Most products fit in 64 bits, where they are many times faster.
    String narrow =
        call.fill(
            "abs(CAST({0} AS DOUBLE)) < 1e"
                + (9 - call.typeOf(0).scale())
                + " AND abs(CAST({1} AS DOUBLE)) < 1e"
                + (9 - call.typeOf(1).scale()));
    return "CASE WHEN "
        + narrow
        + " THEN "
        + inWidth(call, symbol, NARROW)
        + " ELSE "
        + rest
        + " END";
  }

  private static String inWidth(Lowering call, String symbol, int width) {
    return call.fill(
        "CAST(CAST({0} AS "
            + Syntax.decimal(width, call.typeOf(0).scale())
            + ") "
            + symbol
            + " CAST({1} AS "
            + Syntax.decimal(width, call.typeOf(1).scale())
            + ") AS {type})");
  }

  /** Divides whole numbers of 128 bits, since the engine's own division rounds differently. */
  static String divide(Lowering call) {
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
        + call.java("$/")
        + " END";
  }

  private static String unscaled(String value, Type type) {
    return type.scale() == 0
        ? "CAST(" + value + " AS HUGEINT)"
        : "CAST(CAST("
            + value
            + " AS "
            + Syntax.decimal(
                type.precision() + type.scale() < NARROW ? NARROW : DecimalTypes.WIDEST,
                type.scale())
            + ") * 1"
            + "0".repeat(type.scale())
            + " AS HUGEINT)";
  }

  static String roundDecimal(Lowering call) {
    return call.name().equals("TRUNC")
            && call.known(1) instanceof Long digits
            && digits >= 0
            && digits < call.typeOf(0).scale()
        ? call.fill("CAST(trunc({0}, " + digits + ") AS {type})")
        : DecimalBodies.round(call);
  }

  static String roundFloat(Lowering call) {
    return Long.valueOf(0).equals(call.known(1))
        ? call.fill("{name}({0})")
        : FloatBodies.round(call);
  }

  /** Doubles settle nine places of most results. Java has the rest, and every error. */
  static String transcendental(Lowering call) {
    if (call.name().startsWith("POW")
        && call.type().is(Kind.NUMERIC)
        && call.known(1) instanceof BigDecimal power
        && power.compareTo(BigDecimal.valueOf(2)) == 0) {
      return square(call);
    }
    String java = DecimalBodies.transcendental(call);
    String x = call.fill("CAST({0} AS DOUBLE)");
    String y = "CAST(" + call.argument(call.arguments().size() - 1) + " AS DOUBLE)";
    String value =
        switch (call.name()) {
          case "SQRT" -> "CASE WHEN " + x + " >= 0 THEN sqrt(" + x + ") END";
          case "CBRT" -> "cbrt(" + x + ")";
          case "EXP" -> "CASE WHEN " + x + " < 9 THEN exp(" + x + ") END";
          case "LOG10" -> "CASE WHEN " + x + " > 0 THEN log10(" + x + ") END";
          case "POW", "POWER" ->
              "CASE WHEN abs(" + y + ") <= 4 THEN power(" + x + ", " + y + ") END";
          default ->
              call.arguments().size() == 1
                  ? "CASE WHEN " + x + " > 0 THEN ln(" + x + ") END"
                  : "CASE WHEN "
                      + x
                      + " > 0 AND "
                      + y
                      + " > 0 AND abs("
                      + y
                      + " - 1) > 0.1 THEN ln("
                      + x
                      + ") / ln("
                      + y
                      + ") END";
        };
    Syntax.Binding result = new Syntax.Binding("r", List.of(value));
    String quick =
        "COALESCE("
            + call.syntax()
                .let(result, decimalOfDouble(call, call.syntax().variable(result, 0), "NULL"))
            + ", ";
    return quick + java + ")";
  }

  private static String square(Lowering call) {
    Type base = call.typeOf(0);
    Type product = DecimalTypes.result("$*", base, base, null);
    return call.cast(
        call.with("$*", product, List.of(base, base), List.of(call.argument(0), call.argument(0)))
            .run("decimal"));
  }

  /**
   * A double as the result's decimal, where its nine places are beyond doubt; otherwise the rest.
   */
  static String decimalOfDouble(Lowering call, String value, String otherwise) {
    String scaled = value + " * 1e9";
    return "CASE WHEN abs("
        + value
        + ") < 1e5 AND abs("
        + scaled
        + " - round("
        + scaled
        + ")) < 0.4 THEN "
        + call.cast("CAST(CAST(round(" + scaled + ") AS BIGINT) AS DECIMAL(17,0)) * 0.000000001")
        + " ELSE "
        + otherwise
        + " END";
  }
}
