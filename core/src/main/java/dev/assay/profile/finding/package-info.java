/** What looks wrong in a table, found with no rules written. */
@NullMarked
package dev.assay.profile.finding;

import org.jspecify.annotations.NullMarked;
