/** Hands a text source's cells to Java as bytes, on every core. */
@NullMarked
package dev.assay.source.feed;

import org.jspecify.annotations.NullMarked;
