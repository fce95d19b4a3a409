package dev.assay.bigquery;

import dev.assay.engine.EngineException;
import dev.assay.error.AssayException;
import org.jspecify.annotations.Nullable;

/** The one place that reads BigQuery's errors. */
final class BigQueryErrors {
  private BigQueryErrors() {}

  /** {@code more} is a sentence to add, or empty. */
  static AssayException explain(
      String reason, @Nullable String message, String more, @Nullable Throwable cause) {
    if (reason.equals("stopped")) {
      return EngineException.cancelled();
    }
    String said = String.valueOf(message).strip().replaceFirst("\\.?$", ".");
    if (reason.equals("resourcesExceeded") && said.contains("too complex") && more.isEmpty()) {
      return new QueryTooComplex(cause);
    }
    String wayOut =
        said.startsWith("Query exceeded limit for bytes billed")
            ? " Raise --max-bytes, or narrow the job."
            : switch (reason) {
              case "notFound" -> " Check the name, and --location.";
              case "accessDenied" ->
                  " The job needs the roles BigQuery Job User and, on its sources, Data Viewer.";
              case "responseTooLarge" ->
                  " Name a dataset for large results with --scratch-dataset.";
              default -> "";
            };
    return EngineException.raised(said + more, cause)
        .orElseGet(
            () ->
                new EngineException(
                    EngineException.Failure.OTHER, "BigQuery: " + said + wayOut + more, cause));
  }
}
