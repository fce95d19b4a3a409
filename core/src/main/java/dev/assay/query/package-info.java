/** GoogleSQL statements over files, workspaces and engines. */
@NullMarked
package dev.assay.query;

import org.jspecify.annotations.NullMarked;
