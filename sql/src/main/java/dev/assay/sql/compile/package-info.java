/** Checks a tree's names and types, and writes it in an engine's SQL. */
@NullMarked
package dev.assay.sql.compile;

import org.jspecify.annotations.NullMarked;
