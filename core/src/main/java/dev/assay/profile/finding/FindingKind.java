package dev.assay.profile.finding;

import dev.assay.profile.finding.Finding.Severity;
import java.util.Locale;

/** The kinds of finding, in the order in which they are ranked. */
public enum FindingKind {
  DUPLICATE_ROWS(Severity.ERROR),
  CONFLICTING_KEY(Severity.ERROR),
  MISSING_KEY(Severity.ERROR),
  DOUBLED_GROUP(Severity.ERROR),
  SILENT_GROUP(Severity.ERROR),
  GAPS(Severity.ERROR),
  MIXED_UNITS(Severity.ERROR),
  LIKELY_SLIP(Severity.WARNING),
  PLACEHOLDER(Severity.WARNING),
  SAME_THING(Severity.WARNING),
  MIXED_KINDS(Severity.WARNING),
  NUMBER_FORMAT(Severity.WARNING),
  DATE_FORMAT(Severity.WARNING),
  UNIT_IN_VALUE(Severity.WARNING),
  OUTLIERS(Severity.WARNING),
  RARE_NEGATIVES(Severity.WARNING),
  MISSING(Severity.WARNING),
  BROKEN_ORDER(Severity.WARNING),
  PARTS_EXCEED_TOTAL(Severity.WARNING),
  BROKEN_ARITHMETIC(Severity.WARNING),
  BROKEN_DEPENDENCY(Severity.WARNING),
  MISPLACED(Severity.WARNING),
  STRAY_DATES(Severity.WARNING),
  SPELLING_VARIANTS(Severity.WARNING),
  CASE_VARIANTS(Severity.WARNING),
  SPACE_VARIANTS(Severity.WARNING),
  TYPOS(Severity.WARNING),
  GARBLED_TEXT(Severity.WARNING),
  OFF_PATTERN(Severity.WARNING),
  REPEATED_ITEMS(Severity.WARNING),
  DEPENDENT_MISSING(Severity.NOTE),
  REPEATED_ID(Severity.NOTE),
  NUMBERS_AS_TEXT(Severity.NOTE),
  DATES_AS_TEXT(Severity.NOTE),
  ALMOST_EMPTY(Severity.NOTE),
  PACKED(Severity.NOTE),
  JSON_TEXT(Severity.NOTE),
  PERSONAL_DATA(Severity.NOTE),
  DOMINANT_VALUE(Severity.NOTE),
  WHOLE_FLOATS(Severity.NOTE);

  private final Severity severity;

  FindingKind(Severity severity) {
    this.severity = severity;
  }

  public Severity severity() {
    return severity;
  }

  /** The name in ids and JSON, such as {@code case_variants}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
