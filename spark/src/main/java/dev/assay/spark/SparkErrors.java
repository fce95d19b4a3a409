package dev.assay.spark;

import dev.assay.engine.EngineException;
import dev.assay.sql.runtime.ValueException;

/** Turns Spark's errors into messages for people who did not write the SQL that it ran. */
final class SparkErrors {
  private SparkErrors() {}

  static EngineException explain(Exception failure) {
    Throwable root = failure;
    StringBuilder full = new StringBuilder(String.valueOf(failure.getMessage()));
    while (root.getCause() != null) {
      root = root.getCause();
      full.append('\n').append(root.getMessage());
    }
    if (full.indexOf("SPARK_JOB_CANCELLED") >= 0) {
      return EngineException.cancelled();
    }
    String detail =
        String.valueOf(root.getMessage())
            .replaceFirst("^\\[[A-Z_.]+] ", "")
            .replaceFirst("(?s)( Use `?'?try_| If necessary set| SQLSTATE|\n).*", "");
    return new EngineException(
        root instanceof ValueException || full.indexOf("USER_RAISED_EXCEPTION") >= 0
            ? detail
            : "Spark failed: " + detail,
        full.toString(),
        failure);
  }
}
