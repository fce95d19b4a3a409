/** Tables in workbooks and web pages. */
@NullMarked
package dev.assay.source.sheet;

import org.jspecify.annotations.NullMarked;
