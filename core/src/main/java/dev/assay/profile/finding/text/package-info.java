/** Judgements of written values that need no engine: shapes, spellings, dates and quantities. */
@NullMarked
package dev.assay.profile.finding.text;

import org.jspecify.annotations.NullMarked;
