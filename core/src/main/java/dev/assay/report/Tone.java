package dev.assay.report;

/** What a piece of text means to the reader. Each rendering chooses how to show it. */
public enum Tone {
  PLAIN,
  STRONG,
  MUTED,
  ACCENT,
  GOOD,
  WARNING,
  BAD
}
