package dev.assay.destination;

/** Who opens a file, which decides whether its text is exact or safe in a spreadsheet. */
public enum Audience {
  /** Every value keeps its exact text. */
  MACHINES,
  /** In CSV and TSV, text that a spreadsheet would run as a formula gets a leading apostrophe. */
  PEOPLE
}
