/** Recipes: planned as GoogleSQL, run with every row accounted for, and compiled. */
@NullMarked
package dev.assay.recipe;

import org.jspecify.annotations.NullMarked;
