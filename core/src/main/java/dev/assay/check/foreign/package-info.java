/** Other tools' formats, read as Assay's rules. */
@NullMarked
package dev.assay.check.foreign;

import org.jspecify.annotations.NullMarked;
