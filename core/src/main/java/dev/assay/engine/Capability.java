package dev.assay.engine;

/** What some engines can do, and others cannot. Shared code asks for these, never for a name. */
public enum Capability {
  /** It reads and writes this machine's files itself, so nothing is shipped to it. */
  LOCAL_FILES,
  /** It keeps tables under names of its own, outside the workspace. */
  OWN_TABLES,
  /** It runs a GoogleSQL script as it is written. */
  NATIVE_GOOGLESQL,
  /** A scan gives rows in their stored order, and a subquery keeps its order. */
  ROW_ORDER,
  /** Another query, scratch copy or fetched row costs no money and little delay. */
  CHEAP_QUERIES,
  /** Another grouping in a query costs little, where it would otherwise be another shuffle. */
  CHEAP_GROUPINGS,
  /** It prints a number just as the text from which it was cast, if that was plain. */
  PLAIN_NUMBER_TEXT,
  /** Its quantiles are exact on any number of rows. */
  EXACT_QUANTILES,
  /** It has a type for a time of day, in the files that it loads. */
  TIME_OF_DAY,
  /** Loading a file needs a place that the user must name, so a few rows go inside a query. */
  INLINE_ROWS
}
