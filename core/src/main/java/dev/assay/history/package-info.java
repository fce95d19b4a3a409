/** Saved runs over time, and two tables or runs side by side. */
@NullMarked
package dev.assay.history;

import org.jspecify.annotations.NullMarked;
