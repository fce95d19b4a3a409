package dev.assay.source;

import java.util.List;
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
 * @param sheets the names of all sheets, in order, as the option that chooses one takes them
 * @param doubts at most one of each kind
 * @param layout the options that say how the first file was read, whether given or worked out
 */
public record Reading(
    String description,
    int files,
    OptionalLong blankLines,
    long paddedRows,
    List<SetAside> setAside,
    List<String> notices,
    List<String> sheets,
    List<ReadingDoubt> doubts,
    ReadOptions layout) {
  /** The reading of rows that are stored as such, and have no lines to account for. */
  public static Reading ofStored(String description, int files, List<String> notices) {
    return new Reading(
        description,
        files,
        OptionalLong.empty(),
        0,
        List.of(),
        notices,
        List.of(),
        List.of(),
        ReadOptions.NONE);
  }

  /** The lines that hold data which could not be read. */
  public List<SetAside> damaged() {
    return setAside.stream().filter(SetAside::damaged).toList();
  }

  public Reading withNotices(List<String> more) {
    return new Reading(
        description,
        files,
        blankLines,
        paddedRows,
        setAside,
        Stream.concat(notices.stream(), more.stream()).toList(),
        sheets,
        doubts,
        layout);
  }
}
