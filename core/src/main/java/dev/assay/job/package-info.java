/** One command: its engine, its inputs as they were when it began, and its pending commits. */
@NullMarked
package dev.assay.job;

import org.jspecify.annotations.NullMarked;
