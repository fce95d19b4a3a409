package dev.assay.source;

import dev.assay.report.Figures;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A sign that a file holds more or less than its table's rows. A profile makes it a finding, and a
 * check a warning.
 *
 * @param lines the number of lines that it is about
 * @param sentence without its full stop
 */
public record ReadingDoubt(Kind kind, long lines, String sentence) {
  /** Sections are set off with fewer than so many. */
  private static final long MANY_BLANK_LINES = 5;

  public enum Kind {
    BLANK_LINES,
    /** Another table starts here, and no option chose between them. */
    OTHER_TABLES,
    /** A row looks like a total or a balance, and was kept because adding up does not prove it. */
    UNBALANCED_TOTAL,
    /** A first or last row is unlike the others, and was kept: it may be names or a note. */
    ODD_ROW;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The doubt, if blank lines are a fifth of all. */
  static Optional<ReadingDoubt> ofBlankLines(long blank, long rows, int files, String unit) {
    String sentence =
        Figures.count(blank)
            + " of the table's "
            + Figures.count(blank + rows, unit)
            + " are blank, and are left out. Check that the export did not lose their cells";
    return blank < MANY_BLANK_LINES * files || blank * 4 < rows
        ? Optional.empty()
        : Optional.of(new ReadingDoubt(Kind.BLANK_LINES, blank, sentence));
  }

  /** One doubt for all that are of a kind, in the first one's words. */
  static ReadingDoubt sum(List<ReadingDoubt> alike) {
    ReadingDoubt first = alike.get(0);
    return alike.size() == 1
        ? first
        : new ReadingDoubt(
            first.kind,
            alike.stream().mapToLong(ReadingDoubt::lines).sum(),
            first.sentence
                + ". There "
                + (alike.size() == 2
                    ? "is 1 more such case"
                    : "are " + Figures.count(alike.size() - 1) + " more such cases"));
  }
}
