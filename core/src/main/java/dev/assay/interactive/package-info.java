/** Handles that keep rows loaded between questions, for programs that people click through. */
@NullMarked
package dev.assay.interactive;

import org.jspecify.annotations.NullMarked;
