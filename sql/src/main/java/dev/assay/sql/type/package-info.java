/** GoogleSQL's types and the Java values that stand for them. */
@NullMarked
package dev.assay.sql.type;

import org.jspecify.annotations.NullMarked;
