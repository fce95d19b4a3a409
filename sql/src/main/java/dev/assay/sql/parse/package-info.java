/** Reads GoogleSQL text into the tree. */
@NullMarked
package dev.assay.sql.parse;

import org.jspecify.annotations.NullMarked;
