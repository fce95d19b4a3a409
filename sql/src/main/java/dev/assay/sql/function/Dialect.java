package dev.assay.sql.function;

/** The SQL of one engine. */
public enum Dialect {
  BIGQUERY,
  DUCKDB,
  SPARK
}
