/** What every engine does: run a GoogleSQL tree where the data is. */
@NullMarked
package dev.assay.engine;

import org.jspecify.annotations.NullMarked;
