/** Runs the steps of a planned recipe, with every row accounted for. */
@NullMarked
package dev.assay.recipe.execute;

import org.jspecify.annotations.NullMarked;
