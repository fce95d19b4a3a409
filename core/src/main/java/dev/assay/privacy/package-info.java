/** What counts as personal, and the one mask that keeps it out of reports, history and alerts. */
@NullMarked
package dev.assay.privacy;

import org.jspecify.annotations.NullMarked;
