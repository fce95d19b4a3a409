/** What a profile suggests, and the first recipe and checks file. */
@NullMarked
package dev.assay.suggest.draft;

import org.jspecify.annotations.NullMarked;
