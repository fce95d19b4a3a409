/** Finds the table among a file's rows: its titles, header, rows, totals and notes. */
@NullMarked
package dev.assay.source.layout;

import org.jspecify.annotations.NullMarked;
