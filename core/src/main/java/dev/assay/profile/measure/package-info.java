/** The statistics of a column. Each says how an engine works it out, and how Java does. */
@NullMarked
package dev.assay.profile.measure;

import org.jspecify.annotations.NullMarked;
