/** Finds a location's files, unpacks them, and turns their bytes into text. */
@NullMarked
package dev.assay.source.file;

import org.jspecify.annotations.NullMarked;
