package dev.assay.project;

/** Says that a file can be type-checked only once something has run. */
final class NotYetKnown extends RuntimeException {
  private static final long serialVersionUID = 1;
}
