package dev.assay.source.columnar;

import dev.assay.sql.function.DecimalTypes;
import java.math.BigDecimal;

/**
 * The digits that the values of a decimal column use, which are often far fewer than it declares.
 */
record DecimalDigits(int whole, int scale) {
  /** The most that a decimal of the embedded engine has. */
  static final int MOST = DecimalTypes.WIDEST;

  static final DecimalDigits NONE = new DecimalDigits(1, 0);

  DecimalDigits with(BigDecimal value) {
    BigDecimal plain = value.stripTrailingZeros();
    return new DecimalDigits(
        Math.max(whole, plain.precision() - plain.scale()), Math.max(scale, plain.scale()));
  }

  boolean fit() {
    return whole + scale <= MOST;
  }

  /** DuckDB's type that keeps them all. */
  String type() {
    return fit() ? "DECIMAL(" + (whole + scale) + ", " + scale + ")" : "VARCHAR";
  }

  static String notice(String column) {
    return "Column "
        + column
        + " has decimals of more than 38 digits, so they are read as STRING, with every digit.";
  }
}
