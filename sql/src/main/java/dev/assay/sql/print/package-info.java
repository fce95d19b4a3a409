/** GoogleSQL as people read it. */
@NullMarked
package dev.assay.sql.print;

import org.jspecify.annotations.NullMarked;
