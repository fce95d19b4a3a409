/** Google's reference implementation of GoogleSQL, for tests. */
@NullMarked
package dev.assay.reference;

import org.jspecify.annotations.NullMarked;
