/** Reads a request in words whole, or not at all. */
@NullMarked
package dev.assay.suggest.words;

import org.jspecify.annotations.NullMarked;
