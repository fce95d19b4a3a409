package dev.assay.sql.runtime;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.TEN;

import java.math.BigDecimal;
import java.math.MathContext;

/** Roots, powers and logarithms of decimals, to many more digits than a NUMERIC keeps. */
final class DecimalMath {
  private static final MathContext DIGITS = new MathContext(64);
  private static final BigDecimal NEGLIGIBLE = ONE.movePointLeft(60);

  /** The logarithm of a number that is too large for NUMERIC. */
  private static final int LARGEST_EXPONENT = 70;

  private static final int LARGEST_EXACT_POWER = 64;

  private DecimalMath() {}

  static BigDecimal apply(String function, Arguments in) {
    BigDecimal x = in.decimal(0);
    return switch (function) {
      case "SQRT" -> squareRoot(x);
      case "CBRT" ->
          x.signum() == 0
              ? x
              : exp(ln(x.abs()).divide(BigDecimal.valueOf(3), DIGITS))
                  .multiply(BigDecimal.valueOf(x.signum()));
      case "EXP" -> exp(x);
      case "LOG10" -> logarithm(x, TEN);
      case "POW", "POWER" -> power(x, in.decimal(1));
      default -> in.size() == 1 ? ln(x) : logarithm(x, in.decimal(1));
    };
  }

  /** Ten places, cut off, round to nine as the whole root would. */
  private static BigDecimal squareRoot(BigDecimal x) {
    if (x.signum() < 0) {
      throw new ValueException("SQRT of a negative number.");
    }
    return new BigDecimal(x.movePointRight(20).toBigInteger().sqrt(), 10);
  }

  private static BigDecimal logarithm(BigDecimal x, BigDecimal base) {
    if (base.compareTo(ONE) == 0) {
      throw new ValueException("LOG needs a positive number, and a positive base other than 1.");
    }
    return ln(x).divide(ln(base), DIGITS);
  }

  private static BigDecimal power(BigDecimal x, BigDecimal y) {
    boolean whole = y.signum() == 0 || y.stripTrailingZeros().scale() <= 0;
    if ((x.signum() == 0 && y.signum() < 0) || (x.signum() < 0 && !whole)) {
      throw new ValueException("POW has no finite result.");
    }
    if (whole && y.abs().compareTo(BigDecimal.valueOf(LARGEST_EXACT_POWER)) <= 0) {
      BigDecimal product = x.pow(y.abs().intValue());
      return y.signum() < 0 ? ONE.divide(product, DIGITS) : product;
    }
    BigDecimal size = x.signum() == 0 ? x : exp(ln(x.abs()).multiply(y, DIGITS));
    return x.signum() < 0 && y.toBigInteger().testBit(0) ? size.negate() : size;
  }

  /** The series of a small fraction of the exponent, squared back up. */
  private static BigDecimal exp(BigDecimal x) {
    if (x.abs().compareTo(BigDecimal.valueOf(LARGEST_EXPONENT)) > 0) {
      return x.signum() < 0 ? BigDecimal.ZERO : TEN.pow(LARGEST_EXPONENT);
    }
    int halvings = 14;
    BigDecimal small = x.divide(BigDecimal.valueOf(1L << halvings), DIGITS);
    BigDecimal sum = ONE;
    BigDecimal term = ONE;
    for (int n = 1; term.abs().compareTo(NEGLIGIBLE) > 0; n++) {
      term = term.multiply(small, DIGITS).divide(BigDecimal.valueOf(n), DIGITS);
      sum = sum.add(term, DIGITS);
    }
    return sum.pow(1 << halvings, DIGITS);
  }

  /** A double's logarithm, and the series of what that leaves. */
  private static BigDecimal ln(BigDecimal x) {
    if (x.signum() <= 0) {
      throw new ValueException("The logarithm of a number that is not positive.");
    }
    BigDecimal sum = BigDecimal.valueOf(Math.log(x.doubleValue()));
    BigDecimal rest = x.divide(exp(sum), DIGITS).subtract(ONE);
    BigDecimal power = rest;
    for (int n = 1; power.abs().compareTo(NEGLIGIBLE) > 0; n++) {
      sum = sum.add(power.divide(BigDecimal.valueOf(n), DIGITS));
      power = power.multiply(rest.negate(), DIGITS);
    }
    return sum;
  }
}
