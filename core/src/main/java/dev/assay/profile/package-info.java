/** What is in a table, measured exactly on all its rows. */
@NullMarked
package dev.assay.profile;

import org.jspecify.annotations.NullMarked;
