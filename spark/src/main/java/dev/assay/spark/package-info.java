/** Runs Assay's queries on Spark. */
@NullMarked
package dev.assay.spark;

import org.jspecify.annotations.NullMarked;
