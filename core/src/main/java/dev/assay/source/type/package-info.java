/** What the cells of a text column mean: a type is given only when nothing is lost by it. */
@NullMarked
package dev.assay.source.type;

import org.jspecify.annotations.NullMarked;
