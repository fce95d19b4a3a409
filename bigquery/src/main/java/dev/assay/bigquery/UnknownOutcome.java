package dev.assay.bigquery;

import com.google.cloud.bigquery.JobId;
import dev.assay.error.AssayException;

/** A job could be neither followed nor cancelled, so it may still do its work. */
final class UnknownOutcome extends AssayException {
  private static final long serialVersionUID = 1;

  UnknownOutcome(JobId job, AssayException trouble) {
    super(
        "%s The outcome of the job %s is unknown, and it may still be running. Look at it before running this again: bq show -j %s:%s.%s"
            .formatted(
                trouble.problem(), job.getJob(), job.getProject(), job.getLocation(), job.getJob()),
        trouble);
  }
}
