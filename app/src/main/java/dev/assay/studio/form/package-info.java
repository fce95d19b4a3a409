/** Forms for the parts of a recipe or checks file. */
@NullMarked
package dev.assay.studio.form;

import org.jspecify.annotations.NullMarked;
