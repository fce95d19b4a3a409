package dev.assay.engine;

/** The formats that engines write themselves. */
public enum FileFormat {
  /** UTF-8 with a header and LF; NULL is an empty cell, and the empty string is {@code ""}. */
  CSV,
  PARQUET,
  /** The text of a single STRING column, one value a line, unquoted and with no header. */
  LINES
}
