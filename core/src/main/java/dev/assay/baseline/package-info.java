/** What is usual for a figure, learnt from its earlier values. Drift and history share it. */
@NullMarked
package dev.assay.baseline;

import org.jspecify.annotations.NullMarked;
