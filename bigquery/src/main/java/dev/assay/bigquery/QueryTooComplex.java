package dev.assay.bigquery;

import dev.assay.error.AssayException;
import org.jspecify.annotations.Nullable;

/** BigQuery could not plan a query. It has cost nothing, and may run in parts. */
final class QueryTooComplex extends AssayException {
  private static final long serialVersionUID = 1;

  QueryTooComplex(@Nullable Throwable cause) {
    super(
        "BigQuery finds a query too complex, and it cannot be split further. Take fewer columns, rules or steps at a time.",
        cause);
  }
}
