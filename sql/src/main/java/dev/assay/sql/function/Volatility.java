package dev.assay.sql.function;

/** Why the same rows may give another value next time. Each implies less than the one before. */
public enum Volatility {
  STABLE,
  /** It reads the clock, as CURRENT_DATE does. */
  CLOCK,
  /** It draws lots, as RAND, GENERATE_UUID and TABLESAMPLE do. */
  CHANCE;

  /** The volatility of something that depends on both. */
  public Volatility and(Volatility other) {
    return compareTo(other) >= 0 ? this : other;
  }

  public boolean isStable() {
    return this == STABLE;
  }
}
