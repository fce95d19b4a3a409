/** Passes that turn one typed tree into another with the same answer. */
@NullMarked
package dev.assay.sql.rewrite;

import org.jspecify.annotations.NullMarked;
