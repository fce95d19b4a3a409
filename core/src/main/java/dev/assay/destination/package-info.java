/** Writes results to files and tables, so that a reader sees the old one or the new one, whole. */
@NullMarked
package dev.assay.destination;

import org.jspecify.annotations.NullMarked;
