package dev.assay.source;

import dev.assay.spelling.SerialDates.DayZero;
import java.util.Optional;

/**
 * One file of a source whose cells are text, for what is judged file by file.
 *
 * @param name its value of {@link Source#FILE_NAME}
 * @param delimiter the mark between its cells, if it is delimited text of several columns
 * @param storedNumbers whether a program stored its fractions, which then have a point
 * @param sheet whether it is a sheet of a workbook
 */
public record SourceFile(
    String name,
    Optional<Character> delimiter,
    boolean storedNumbers,
    boolean sheet,
    DayZero dayZero) {}
