package dev.assay.error;

/**
 * A way out of a failure that each interface offers differently: as a flag, a key or a field.
 *
 * @param words for the command line and for YAML, in whole sentences
 */
public record Remedy(Kind kind, String words) {
  /** What the user could change. */
  public enum Kind {
    MEMORY,
    BYTE_BUDGET,
    BILLING_PROJECT,
    DATASET_LOCATION,
    SCRATCH_DATASET,
    ALLOWED_ADDRESSES,
    WORKSPACE,
    PARAMETER,
    RUN_DATE,
    SOURCE,
    SKIP_DAMAGED,
    DESTINATION,
    ALLOW_REPEAT,
    ALLOW_EMPTY,
    NEW_COLUMNS,
    REJECTS,
    MOST_REJECTS,
    LATE_ROWS,

    ALLOW_MISSING
  }
}
