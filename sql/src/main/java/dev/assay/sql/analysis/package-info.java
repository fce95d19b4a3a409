/** What can be known of an expression or a query without running it. */
@NullMarked
package dev.assay.sql.analysis;

import org.jspecify.annotations.NullMarked;
