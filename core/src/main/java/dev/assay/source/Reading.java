package dev.assay.source;

import dev.assay.report.Figures;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * How a source was read. Every record is a header, a row, blank or set aside.
 *
 * @param description such as {@code semicolon-separated text, windows-1252}
 * @param blankLines the lines that hold nothing but separators; unknown where DuckDB alone read the
 *     file
 * @param paddedRows the rows with fewer cells than the header, whose last columns read as NULL
 * @param notices what the user should know, in whole sentences. They quote no cell.
 * @param otherTables the files' other sheets and tables, by name or place
 * @param doubts the places where the layout may be other than it was taken to be
 */
public record Reading(
    String description,
    int files,
    OptionalLong blankLines,
    long paddedRows,
    List<SetAside> setAside,
    List<String> notices,
    List<String> otherTables,
    List<Doubt> doubts) {
  /** A title and notes are set off with about so many. */
  private static final long FEW_BLANK_LINES = 5;

  /** A place that the user should look at. */
  public record Doubt(Kind kind, Origin place) {
    public enum Kind {
      /** Another table starts here, and no option chose between them. */
      ANOTHER_TABLE,
      /** This row is labelled as a total and does not add up, so it was read as a row. */
      UNBALANCED_TOTAL
    }
  }

  /** The reading of rows that are stored as such, and have no lines to account for. */
  public static Reading ofStored(String description, int files, List<String> notices) {
    return new Reading(
        description, files, OptionalLong.empty(), 0, List.of(), notices, List.of(), List.of());
  }

  /** The lines that hold data which could not be read. */
  public List<SetAside> damaged() {
    return setAside.stream().filter(SetAside::damaged).toList();
  }

  /**
   * The sentence that says so, if blank lines are a large share of these rows and them together.
   */
  public Optional<String> manyBlankLines(long rows) {
    return manyBlankLines(blankLines.orElse(0), rows, files);
  }

  static Optional<String> manyBlankLines(long blank, long rows, int files) {
    return blank < FEW_BLANK_LINES * files || blank * 4 < rows || blank == 0
        ? Optional.empty()
        : Optional.of(
            Figures.count(blank)
                + " of "
                + Figures.count(blank + rows, "line")
                + " are blank, and are no rows. Check that the export did not lose their cells.");
  }

  public Reading withNotices(List<String> more) {
    return new Reading(
        description,
        files,
        blankLines,
        paddedRows,
        setAside,
        Stream.concat(notices.stream(), more.stream()).toList(),
        otherTables,
        doubts);
  }
}
