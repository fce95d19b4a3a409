/** Turns a tree as written into a typed one, or says what is wrong with it. */
@NullMarked
package dev.assay.sql.bind;

import org.jspecify.annotations.NullMarked;
