/** Failures that are shown to the user as they are. */
@NullMarked
package dev.assay.error;

import org.jspecify.annotations.NullMarked;
