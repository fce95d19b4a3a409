/** What the pages work with: jobs, loaded handles, and the open table's files. */
@NullMarked
package dev.assay.studio.work;

import org.jspecify.annotations.NullMarked;
