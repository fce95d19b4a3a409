/**
 * Writes results to files and tables, so that a reader sees the old one or the new one, whole.
 *
 * <ul>
 *   <li>The modes, written once for every connector: {@link Publisher} fits a batch to what is
 *       stored ({@code ColumnFit}), and {@code EditPlanner} finds which of its rows are new.
 *   <li>Files as tables: {@code FileTable}, and a {@code StoredFile} for each format.
 *   <li>Rows as new files: {@link Exports}, and a {@code RowWriter} for each format.
 * </ul>
 */
@NullMarked
package dev.assay.destination;

import org.jspecify.annotations.NullMarked;
