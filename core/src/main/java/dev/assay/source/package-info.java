/** A file, a set of files or a table as a relation, with an account of what was set aside. */
@NullMarked
package dev.assay.source;

import org.jspecify.annotations.NullMarked;
