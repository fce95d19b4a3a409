/** Reads a table once, and counts the cells of each column. */
@NullMarked
package dev.assay.profile.count;

import org.jspecify.annotations.NullMarked;
