package dev.assay.sql.dialect;

import dev.assay.sql.function.DecimalTypes;
import dev.assay.sql.runtime.ErrorMark;

/** FLOAT64 arithmetic, where overflow and division by zero are errors. */
public final class FloatBodies {
  /** Engines count NaN as larger. */
  static final String LARGEST = "1.7976931348623157e308";

  private FloatBodies() {}

  static String arithmetic(Lowering call) {
    String symbol = DecimalTypes.symbol(call.name());
    String value = "({0} " + symbol + " {1})";
    if (call.known(1) instanceof Double constant && cannotOverflow(symbol, Math.abs(constant))) {
      return call.fill(value);
    }
    return call.fill(
        "CASE "
            + (symbol.equals("/")
                ? "WHEN {1} = 0 AND {0} IS NULL THEN NULL WHEN {1} = 0 THEN {fail:Division by zero. SAFE_DIVIDE gives NULL instead.} "
                : "")
            + "WHEN abs"
            + value
            + " = CAST('Infinity' AS DOUBLE) AND greatest(abs({0}), abs({1})) < CAST('Infinity' AS DOUBLE) THEN {fail:The result overflows FLOAT64.} ELSE "
            + value
            + " END");
  }

  private static boolean cannotOverflow(String symbol, double size) {
    return symbol.equals("/") ? size >= 1 : symbol.equals("*") ? size <= 1 : size < 1e290;
  }

  /**
   * A sum, mean or spread, which engines let overflow in silence. Assay's own queries, which have
   * no place in a user's text, judge such a result themselves.
   */
  static String total(Lowering call) {
    String result = call.fill("{name}({distinct}{*}){over}");
    if (call.site().number() == ErrorMark.NO_SITE) {
      return result;
    }
    String ofFinite =
        call.fill(
                call.arguments().size() == 1
                    ? "max(abs({0})){over} <= "
                    : "max(CASE WHEN NOT {anyNull} THEN greatest(abs({0}), abs({1})) END){over} <= ")
            + LARGEST;
    return "CASE WHEN NOT "
        + ofFinite
        + " THEN "
        + result
        + (call.name().matches("SUM|AVG") ? "" : " * CAST('NaN' AS DOUBLE)")
        + " WHEN abs("
        + result
        + ") > "
        + LARGEST
        + " THEN "
        + call.fail(call.name() + " overflows FLOAT64.")
        + " ELSE "
        + result
        + " END";
  }

  /** Scaling by a power of ten is exact enough, except very near a tie. */
  public static String round(Lowering call) {
    boolean rounds = call.name().equals("ROUND");
    if (!(call.known(1) instanceof Long digits) || digits < 0 || digits > 15) {
      return call.java();
    }
    String scaled = "({0} * 1e" + digits + ")";
    String whole = rounds ? "round" + scaled : "(" + scaled + " - " + scaled + " % 1)";
    String clear =
        rounds
            ? "abs(" + scaled + " - " + whole + ") < 0.4999"
            : "abs(" + scaled + " - " + whole + ") BETWEEN 0.0001 AND 0.9999";
    return call.fill(
        "CASE WHEN abs"
            + scaled
            + " < 1e11 AND "
            + clear
            + " THEN "
            + whole
            + " / 1e"
            + digits
            + " ELSE {java} END");
  }
}
