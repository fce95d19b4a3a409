package dev.assay.sql.runtime;

import static java.math.BigDecimal.ONE;
import static java.math.BigDecimal.TEN;

import dev.assay.sql.type.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Roots, powers and logarithms of decimals, to many more digits than a NUMERIC keeps. */
final class DecimalMath {
  private static final MathContext DIGITS = new MathContext(64);
  private static final BigDecimal NEGLIGIBLE = ONE.movePointLeft(60);

  /** The logarithm of a number that is too large for NUMERIC. */
  private static final int LARGEST_EXPONENT = 70;

  private static final int LARGEST_EXACT_POWER = 64;

  private static final double LARGEST_QUICK = 1e13;

  private DecimalMath() {}

  static BigDecimal apply(String function, Arguments in) {
    BigDecimal quick = quickly(function, in.decimal(0), in.decimal(in.size() - 1), in.size());
    return quick != null ? quick : exactly(function, in);
  }

  /** A result of ordinary size, if 31 digits leave no doubt about its ninth place. */
  private static @Nullable BigDecimal quickly(
      String function, BigDecimal x, BigDecimal y, int count) {
    if (x.signum() <= 0 || !isShort(x) || !isShort(y) || (function.equals("LOG") && count > 1)) {
      return null;
    }
    DoubleDouble value = DoubleDouble.of(x);
    DoubleDouble result =
        switch (function) {
          case "SQRT" -> null;
          case "CBRT" -> value.ln().over(DoubleDouble.of(3)).exp();
          case "EXP" -> value.exp();
          case "LOG10" -> value.ln().over(DoubleDouble.of(10).ln());
          case "POW", "POWER" ->
              y.abs().compareTo(TEN) > 0 ? null : value.ln().times(DoubleDouble.of(y)).exp();
          default -> value.ln();
        };
    if (result == null || !(Math.abs(result.high()) < LARGEST_QUICK)) {
      return null;
    }
    BigDecimal rounded = result.toDecimal().setScale(Type.NUMERIC_SCALE + 3, RoundingMode.HALF_UP);
    return rounded.unscaledValue().abs().mod(BigInteger.valueOf(1000)).intValue() == 500
        ? null
        : rounded;
  }

  private static boolean isShort(BigDecimal number) {
    return number.precision() <= 15 && number.scale() >= 0 && number.scale() <= 15;
  }

  private static BigDecimal exactly(String function, Arguments in) {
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
