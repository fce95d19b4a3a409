/** Files whose columns have types of their own: Parquet and Arrow. */
@NullMarked
package dev.assay.source.columnar;

import org.jspecify.annotations.NullMarked;
