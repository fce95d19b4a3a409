/** Learns an expression from a few examples. */
@NullMarked
package dev.assay.suggest.fill;

import org.jspecify.annotations.NullMarked;
