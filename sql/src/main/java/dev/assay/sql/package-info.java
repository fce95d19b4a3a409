/** The GoogleSQL compiler's front door. */
@NullMarked
package dev.assay.sql;

import org.jspecify.annotations.NullMarked;
