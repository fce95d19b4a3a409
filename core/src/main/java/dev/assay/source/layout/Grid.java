package dev.assay.source.layout;

import dev.assay.source.ReadOptions;
import dev.assay.spelling.SerialDates.DayZero;
import java.io.IOException;
import java.util.List;

/** Rows of cells, somewhere in which there is a table. They may be read more than once. */
public interface Grid {
  /** What holds the cells. */
  enum Medium {
    /** Each line has as many cells as were written, so a short or long one may be damaged. */
    DELIMITED,
    /** Text in which a cell's place shows its column, as in fixed-width text or a web page. */
    ALIGNED,
    /** A sheet of a workbook. */
    SHEET;

    /** What people call one of its rows. */
    public String unit() {
      return this == SHEET ? "row" : "line";
    }
  }

  RawRows rows() throws IOException;

  Medium medium();

  /** Such as {@code semicolon-separated text, windows-1252}. */
  String description();

  /** The options that say how its cells were found, whether given or worked out. */
  ReadOptions options();

  /** The marks that {@link RawRow#standardText} is written with. */
  default Punctuation punctuation() {
    return Punctuation.STANDARD;
  }

  /** Whether, once all rows were read, any strict reader of UTF-8 would have split them alike. */
  default boolean isStandard() {
    return false;
  }

  /** Whether, once all rows were read, a program had stored a fraction, which then has a point. */
  default boolean storesFractions() {
    return false;
  }

  /** The day from which its bare numbers count, if they stand for dates. */
  default DayZero dayZero() {
    return DayZero.IN_1899;
  }

  /** What the user should know, once all rows were read. */
  default List<String> notices() {
    return List.of();
  }

  /** The names of all the file's sheets. */
  default List<String> sheets() {
    return List.of();
  }
}
