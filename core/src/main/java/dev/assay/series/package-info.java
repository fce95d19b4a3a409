/** Holes and odd volumes in rows that arrive over time. */
@NullMarked
package dev.assay.series;

import org.jspecify.annotations.NullMarked;
