/** Times Assay beside its peers, on data that it generates. */
@NullMarked
package dev.assay.benchmark;

import org.jspecify.annotations.NullMarked;
