/** Whether a table is fit for a purpose, and the money that each fault touches. */
@NullMarked
package dev.assay.check;

import org.jspecify.annotations.NullMarked;
