/** Operators, casts and functions: their types, and their text on each engine. */
@NullMarked
package dev.assay.sql.function;

import org.jspecify.annotations.NullMarked;
