/**
 * How numbers, dates and missing values are written. Each has one grammar, in a Java form that
 * reads a cell and a SQL form that reads a column, and the two agree on every cell.
 */
@NullMarked
package dev.assay.spelling;

import org.jspecify.annotations.NullMarked;
