/** A table's cells in Java's memory: each different text once, and a code for each row. */
@NullMarked
package dev.assay.profile.count.held;

import org.jspecify.annotations.NullMarked;
