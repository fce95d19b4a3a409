/** The folder that keeps a project's tables, views, schedules and history. */
@NullMarked
package dev.assay.workspace;

import org.jspecify.annotations.NullMarked;
