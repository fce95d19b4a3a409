/** The web studio, and the HTML reports that share its templates. */
@NullMarked
package dev.assay.studio;

import org.jspecify.annotations.NullMarked;
