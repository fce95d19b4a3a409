/** Tables in plain text: delimited, fixed-width, and as database shells print them. */
@NullMarked
package dev.assay.source.text;

import org.jspecify.annotations.NullMarked;
