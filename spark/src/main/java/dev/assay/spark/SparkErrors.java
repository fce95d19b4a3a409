package dev.assay.spark;

import dev.assay.engine.EngineException;

/**
 * The one place that reads Spark's errors. Its messages are for people who did not write the SQL.
 */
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
    return EngineException.raised(detail, failure)
        .orElseGet(
            () ->
                new EngineException(
                    EngineException.Failure.OTHER, "Spark failed: " + detail, failure));
  }
}
