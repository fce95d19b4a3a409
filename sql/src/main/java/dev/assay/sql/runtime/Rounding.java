package dev.assay.sql.runtime;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Rounds to a number of digits, from the exact value. */
final class Rounding {
  private Rounding() {}

  static Object round(Object number, long digits, String mode) {
    return round(
        number,
        digits,
        switch (mode) {
          case "ROUND_HALF_EVEN" -> RoundingMode.HALF_EVEN;
          case "ROUND_HALF_AWAY_FROM_ZERO" -> RoundingMode.HALF_UP;
          default -> throw new ValueException("There is no rounding mode " + mode + ".");
        });
  }

  static Object round(Object number, long digits, RoundingMode mode) {
    int places = (int) Math.max(-400, Math.min(400, digits));
    if (!(number instanceof Double real)) {
      return Conversions.numeric(((BigDecimal) number).setScale(places, mode));
    }
    if (!Double.isFinite(real)) {
      return real;
    }
    // GoogleSQL scales in 64-bit extended precision, where a near tie may become a tie.
    BigDecimal unit = Extended.nearest(BigDecimal.ONE.movePointLeft(places));
    BigDecimal scaled = Extended.nearest(new BigDecimal(real).divide(unit, new MathContext(60)));
    double rounded = Extended.nearest(scaled.setScale(0, mode).multiply(unit)).doubleValue();
    if (Double.isInfinite(rounded)) {
      throw new ValueException("Rounding overflows FLOAT64.");
    }
    return Math.copySign(rounded, real);
  }

  private static final class Extended {
    static BigDecimal nearest(BigDecimal value) {
      if (value.signum() == 0) {
        return value;
      }
      int shift =
          63 - (int) Math.floor((value.precision() - value.scale()) * Math.log(10) / Math.log(2));
      while (times(value, shift).toBigInteger().abs().bitLength() < 64) {
        shift++;
      }
      return times(times(value, shift).setScale(0, RoundingMode.HALF_EVEN), -shift);
    }

    private static BigDecimal times(BigDecimal value, int power) {
      return value.multiply(
          power < 0 ? new BigDecimal("0.5").pow(-power) : BigDecimal.valueOf(2).pow(power));
    }
  }
}
