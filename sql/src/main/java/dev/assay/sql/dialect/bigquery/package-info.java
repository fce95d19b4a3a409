/** BigQuery, which is sent GoogleSQL. */
@NullMarked
package dev.assay.sql.dialect.bigquery;

import org.jspecify.annotations.NullMarked;
