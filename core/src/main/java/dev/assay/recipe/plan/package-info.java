/** What a recipe will do, worked out from its steps and the shapes of its sources. */
@NullMarked
package dev.assay.recipe.plan;

import org.jspecify.annotations.NullMarked;
