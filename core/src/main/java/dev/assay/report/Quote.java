package dev.assay.report;

import java.util.List;

/**
 * The mark on words that come from the user's data, which is how a {@link Mask} finds them.
 *
 * @param columns where they come from; a nested field is named by its path, such as {@code a.b}
 */
public record Quote(Kind kind, List<String> columns) {
  public Quote {
    columns = List.copyOf(columns);
  }

  /** What is quoted. */
  public enum Kind {
    /** A cell or a part of one, or something worked out from cells that gives them away. */
    CELL,
    /** Words about the columns, in which their cells cannot be told from the rest. */
    ABOUT,
    /** Data whose column is not known, such as a line of a file. */
    RAW,
    /** GoogleSQL, whose literals may be cells. */
    SQL
  }
}
