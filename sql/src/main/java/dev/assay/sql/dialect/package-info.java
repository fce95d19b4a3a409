/** Writes a typed tree as SQL. Each engine has a folder of what it does differently. */
@NullMarked
package dev.assay.sql.dialect;

import org.jspecify.annotations.NullMarked;
