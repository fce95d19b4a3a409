/** Assay's Java API. Start with {@link dev.assay.Assay}. */
@NullMarked
package dev.assay;

import org.jspecify.annotations.NullMarked;
