/** The embedded engine. */
@NullMarked
package dev.assay.engine.duckdb;

import org.jspecify.annotations.NullMarked;
