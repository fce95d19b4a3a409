/** What Spark does differently. */
@NullMarked
package dev.assay.sql.dialect.spark;

import org.jspecify.annotations.NullMarked;
