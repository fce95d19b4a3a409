package dev.assay.sql.runtime;

import java.math.BigDecimal;

/** A number as the sum of two doubles, which holds about 31 digits at a double's speed. */
record DoubleDouble(double high, double low) {
  private static final DoubleDouble ONE = of(1);
  private static final DoubleDouble LN_2 =
      new DoubleDouble(0.6931471805599453, 2.3190468138462996e-17);

  /** Enough for the series of an exponent that is under half the logarithm of 2. */
  private static final int TERMS = 22;

  static DoubleDouble of(double value) {
    return new DoubleDouble(value, 0);
  }

  /** Of a decimal with at most 15 digits, and at most 15 places. */
  static DoubleDouble of(BigDecimal value) {
    return of(value.unscaledValue().doubleValue()).over(of(Math.pow(10, value.scale())));
  }

  BigDecimal toDecimal() {
    return new BigDecimal(high).add(new BigDecimal(low));
  }

  DoubleDouble plus(DoubleDouble other) {
    double sum = high + other.high;
    double taken = sum - high;
    return balanced(sum, (high - (sum - taken)) + (other.high - taken) + low + other.low);
  }

  DoubleDouble times(DoubleDouble other) {
    double product = high * other.high;
    return balanced(
        product, Math.fma(high, other.high, -product) + high * other.low + low * other.high);
  }

  DoubleDouble over(DoubleDouble other) {
    double first = high / other.high;
    return balanced(first, plus(other.times(of(-first))).high / other.high);
  }

  DoubleDouble exp() {
    double twos = Math.rint(high / LN_2.high);
    DoubleDouble rest = plus(LN_2.times(of(-twos)));
    DoubleDouble sum = ONE;
    for (int n = TERMS; n > 0; n--) {
      sum = sum.times(rest).over(of(n)).plus(ONE);
    }
    return sum.times(of(Math.scalb(1.0, (int) twos)));
  }

  /** One of Newton's steps doubles the digits of a double's logarithm. */
  DoubleDouble ln() {
    double guess = Math.log(high);
    return times(of(-guess).exp()).plus(of(-1)).plus(of(guess));
  }

  private static DoubleDouble balanced(double large, double small) {
    double sum = large + small;
    return new DoubleDouble(sum, small - (sum - large));
  }
}
