package dev.assay.check;

import java.util.Locale;

/** An error makes a table unfit; a warning is only reported. */
public enum Severity {
  ERROR,
  WARNING;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
