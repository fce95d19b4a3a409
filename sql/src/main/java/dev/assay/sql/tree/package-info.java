/** The GoogleSQL tree, and the tables that it reads. */
@NullMarked
package dev.assay.sql.tree;

import org.jspecify.annotations.NullMarked;
