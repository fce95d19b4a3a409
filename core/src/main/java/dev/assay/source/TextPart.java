package dev.assay.source;

import dev.assay.source.file.InputFile;
import dev.assay.source.layout.Grid;
import dev.assay.source.layout.LineTally;
import dev.assay.source.layout.Punctuation;
import dev.assay.spelling.SerialDates.DayZero;
import dev.assay.sql.tree.Column;
import dev.assay.sql.tree.Schema;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One file whose cells are text, in a form that DuckDB reads strictly.
 *
 * @param standalone a scan of the user's own file that gives the same rows, if there is one
 * @param columns a column that is not STRING holds JSON text
 * @param positions for each column, its place among a line's cells
 * @param rows the number of rows, which is an estimate while the file is unchecked
 * @param tally while the file is unchecked, only of the lines above and below its rows
 */
public record TextPart(
    InputFile file,
    FileForm form,
    CsvScan scan,
    @Nullable CsvScan standalone,
    List<Column> columns,
    List<Integer> positions,
    List<List<@Nullable String>> sample,
    long rows,
    LineTally tally) {
  /** The most characters in a line, or in a JSON string. */
  public static final int LONGEST_LINE = 8 << 20;

  /**
   * How the user's file holds the table.
   *
   * @param medium null for JSON
   * @param storedNumbers whether a program stored its fractions, which then have a point
   * @param sheets the names of all its sheets
   * @param layout the options that say how it was read
   */
  public record FileForm(
      String description,
      Grid.@Nullable Medium medium,
      boolean storedNumbers,
      DayZero dayZero,
      List<String> sheets,
      ReadOptions layout) {}

  /** How far a scan can rely on its file. */
  public enum Trust {
    /** A working copy that has nothing but rows. */
    TIDY,
    /** The same, in which a quoted empty cell is the empty string rather than NULL. */
    TIDY_WITH_EMPTY_STRINGS,
    /** It is sound, but may have rows of empty cells, which are no rows. */
    BLANK_ROWS,
    /** Only parts were seen, so the scan must stop at anything that is not plainly a row. */
    UNCHECKED;

    /** Whether the file is as its writer saved it, and no working copy. */
    public boolean isUsersFile() {
      return this == BLANK_ROWS || this == UNCHECKED;
    }
  }

  /**
   * A file of delimited text for DuckDB.
   *
   * @param width its cells in a line, which may be more than its columns
   * @param numberColumns places where an unchecked file should have no words
   */
  public record CsvScan(
      Path path,
      Punctuation punctuation,
      boolean header,
      int width,
      Trust trust,
      List<Integer> numberColumns) {
    public CsvScan(Path path, Punctuation punctuation, boolean header, int width, Trust trust) {
      this(path, punctuation, header, width, trust, List.of());
    }

    public CsvScan guarding(List<Integer> columns) {
      return new CsvScan(path, punctuation, header, width, trust, columns);
    }

    public CsvScan trusting(Trust other) {
      return new CsvScan(path, punctuation, header, width, other, numberColumns);
    }

    /** Whether one call can read both files. */
    boolean isLike(CsvScan other) {
      return punctuation.equals(other.punctuation)
          && header == other.header
          && width == other.width
          && trust == other.trust;
    }
  }

  /** Whether every line has been read and accounted for. */
  boolean isChecked() {
    return scan.trust() != Trust.UNCHECKED;
  }

  /** Each column's place in a line, by its name in lower case. */
  Map<String, Integer> places() {
    Map<String, Integer> places = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      places.put(Schema.key(columns.get(i).name()), positions.get(i));
    }
    return places;
  }

  public static List<Integer> inOrder(int columns) {
    return IntStream.range(0, columns).boxed().toList();
  }
}
