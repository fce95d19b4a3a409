/** A recipe in the forms that other tools run: plain SQL, dbt, Dataform and data preparations. */
@NullMarked
package dev.assay.recipe.export;

import org.jspecify.annotations.NullMarked;
