/** The typed tree: every name resolved, every conversion explicit. It knows no engine. */
@NullMarked
package dev.assay.sql.bound;

import org.jspecify.annotations.NullMarked;
