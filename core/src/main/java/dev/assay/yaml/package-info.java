/** Reads, writes and edits the YAML files that people keep by hand. */
@NullMarked
package dev.assay.yaml;

import org.jspecify.annotations.NullMarked;
