/** Turns the files of BigQuery data preparation into recipes. */
@NullMarked
package dev.assay.recipe.importing;

import org.jspecify.annotations.NullMarked;
