/** A step on offer, before and after it has been tried. */
@NullMarked
package dev.assay.suggest.step;

import org.jspecify.annotations.NullMarked;
