package dev.assay.connector.database;

import dev.assay.engine.duckdb.DuckDbEngine;
import dev.assay.sql.Dialect;
import dev.assay.sql.type.Type;

/** What becomes of a value that its column's GoogleSQL type cannot hold, such as a zero date. */
enum Misfits {
  /** It stops the scan, and its column is then read as STRING. */
  STOP,

  /**
   * It reads as a value that no batch is likely to hold. A write only compares stored rows, so
   * their columns can keep their types.
   */
  STAND_IN;

  /** DuckDB's SQL for it. */
  String value(Type type) {
    if (this == STOP) {
      return "CAST(" + DuckDbEngine.UNTIDY + " AS " + Dialect.DUCKDB.typeName(type) + ")";
    }
    String unlikely =
        switch (type.kind()) {
          case DATE -> "0001-02-03";
          case TIME -> "04:05:06.789012";
          case DATETIME, TIMESTAMP -> "0001-02-03 04:05:06.789012";
          case NUMERIC, BIGNUMERIC ->
              "-" + "9".repeat(type.precision() - type.scale()) + "." + "8".repeat(type.scale());
          case ARRAY -> "[null, null, null, null, null]";
          default -> "";
        };
    return TextForms.value("'" + unlikely + "'", type);
  }
}
