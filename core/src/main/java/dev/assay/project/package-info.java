/**
 * A folder of recipes, checks files and SQL files, built in the order of what they read and write.
 */
@NullMarked
package dev.assay.project;

import org.jspecify.annotations.NullMarked;
