/** Records in JSON and JSON Lines. */
@NullMarked
package dev.assay.source.json;

import org.jspecify.annotations.NullMarked;
