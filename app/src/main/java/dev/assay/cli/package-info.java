/** The command line. It asks and shows, and holds no logic. */
@NullMarked
package dev.assay.cli;

import org.jspecify.annotations.NullMarked;
