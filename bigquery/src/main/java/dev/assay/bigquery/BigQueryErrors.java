package dev.assay.bigquery;

import dev.assay.engine.EngineException;
import dev.assay.error.AssayException;
import dev.assay.error.Remedy;
import java.util.Optional;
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
    Optional<EngineException> raised = EngineException.raised(said + more, cause);
    if (raised.isPresent()) {
      return raised.get();
    }
    String roles =
        reason.equals("accessDenied")
            ? " The job needs the roles BigQuery Job User and, on its sources, Data Viewer."
            : "";
    AssayException failure =
        new EngineException(
            EngineException.Failure.OTHER, "BigQuery: " + said + roles + more, cause);
    if (said.startsWith("Query exceeded limit for bytes billed")) {
      return failure.advising(Remedy.Kind.BYTE_BUDGET, "Raise --max-bytes, or narrow the job.");
    }
    return switch (reason) {
      case "notFound" ->
          failure.advising(Remedy.Kind.DATASET_LOCATION, "Check the name, and --location.");
      case "responseTooLarge" ->
          failure.advising(
              Remedy.Kind.SCRATCH_DATASET,
              "Name a dataset for large results with --scratch-dataset.");
      default -> failure;
    };
  }
}
