/** Runs Assay's queries on BigQuery, through Google's client. */
@NullMarked
package dev.assay.bigquery;

import org.jspecify.annotations.NullMarked;
