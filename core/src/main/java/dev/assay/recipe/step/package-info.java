/** The verbs of a recipe. Each says what it does to its input, and nothing of how that is run. */
@NullMarked
package dev.assay.recipe.step;

import org.jspecify.annotations.NullMarked;
