package dev.assay.profile.finding;

import dev.assay.profile.finding.Finding.Severity;
import java.util.Locale;

/** The kinds of finding. Those that do equal harm are listed in this order. */
public enum FindingKind {
  DAMAGED_LINES(Severity.ERROR, Harm.TOTALS),
  UNREADABLE(Severity.ERROR, Harm.TOTALS),
  DUPLICATE_ROWS(Severity.ERROR, Harm.TOTALS),
  CONFLICTING_KEY(Severity.ERROR, Harm.TOTALS),
  MISSING_KEY(Severity.ERROR, Harm.TOTALS),
  DOUBLED_GROUP(Severity.ERROR, Harm.TOTALS),
  SILENT_GROUP(Severity.ERROR, Harm.TOTALS),
  GAPS(Severity.ERROR, Harm.TOTALS),
  MIXED_UNITS(Severity.ERROR, Harm.TOTALS),
  UNBALANCED_TOTAL(Severity.WARNING, Harm.TOTALS),
  TOTALS_AMONG_ROWS(Severity.WARNING, Harm.TOTALS),
  ODD_ROW(Severity.WARNING, Harm.TOTALS),
  OTHER_TABLES(Severity.WARNING, Harm.TOTALS),
  BLANK_LINES(Severity.WARNING, Harm.TOTALS),
  LIKELY_SLIP(Severity.WARNING, Harm.TOTALS),
  PLACEHOLDER(Severity.WARNING, Harm.TOTALS),
  SAME_THING(Severity.WARNING, Harm.TOTALS),
  MIXED_KINDS(Severity.WARNING, Harm.TOTALS),
  NUMBER_FORMAT(Severity.WARNING, Harm.TOTALS),
  UNIT_IN_VALUE(Severity.WARNING, Harm.TOTALS),
  OUTLIERS(Severity.WARNING, Harm.TOTALS),
  RARE_NEGATIVES(Severity.WARNING, Harm.TOTALS),
  PARTS_EXCEED_TOTAL(Severity.WARNING, Harm.TOTALS),
  BROKEN_ARITHMETIC(Severity.WARNING, Harm.TOTALS),
  DATE_FORMAT(Severity.WARNING, Harm.GROUPS),
  SERIAL_DATES(Severity.WARNING, Harm.GROUPS),
  STRAY_DATES(Severity.WARNING, Harm.GROUPS),
  MISSING(Severity.WARNING, Harm.GROUPS),
  BROKEN_DEPENDENCY(Severity.WARNING, Harm.GROUPS),
  MISPLACED(Severity.WARNING, Harm.GROUPS),
  LOST_ZEROS(Severity.WARNING, Harm.GROUPS),
  SPELLING_VARIANTS(Severity.WARNING, Harm.GROUPS),
  CASE_VARIANTS(Severity.WARNING, Harm.GROUPS),
  SPACE_VARIANTS(Severity.WARNING, Harm.GROUPS),
  TYPOS(Severity.WARNING, Harm.GROUPS),
  BROKEN_ORDER(Severity.WARNING, Harm.CELLS),
  GARBLED_TEXT(Severity.WARNING, Harm.CELLS),
  OFF_PATTERN(Severity.WARNING, Harm.CELLS),
  REPEATED_ITEMS(Severity.WARNING, Harm.CELLS),
  DEPENDENT_MISSING,
  REPEATED_ID,
  NULL_TEXT,
  NUMBERS_AS_TEXT,
  DATES_AS_TEXT,
  ALMOST_EMPTY,
  PACKED,
  JSON_TEXT,
  PERSONAL_DATA,
  DOMINANT_VALUE,
  WHOLE_FLOATS;

  /** What a fault spoils, the worst first. */
  enum Harm {
    /** A count, sum or mean of the whole table. */
    TOTALS,
    /** How a total is shared among groups or periods. */
    GROUPS,
    CELLS
  }

  private final Severity severity;
  private final Harm harm;

  FindingKind() {
    this(Severity.NOTE, Harm.CELLS);
  }

  FindingKind(Severity severity, Harm harm) {
    this.severity = severity;
    this.harm = harm;
  }

  /** The usual severity. A finding that may well be as it should be is only a note. */
  public Severity severity() {
    return severity;
  }

  Harm harm() {
    return harm;
  }

  /** The name in ids and JSON, such as {@code case_variants}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
