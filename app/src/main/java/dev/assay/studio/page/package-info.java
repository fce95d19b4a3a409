/** One class of routes for each page. */
@NullMarked
package dev.assay.studio.page;

import org.jspecify.annotations.NullMarked;
