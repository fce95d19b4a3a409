/** What DuckDB does differently. */
@NullMarked
package dev.assay.sql.dialect.duckdb;

import org.jspecify.annotations.NullMarked;
