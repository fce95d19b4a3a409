/** Recipes, checks and profiles that run by the clock. */
@NullMarked
package dev.assay.schedule;

import org.jspecify.annotations.NullMarked;
