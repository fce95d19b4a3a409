/** What outlives a command: settings, engines, the project folder and named tables. */
@NullMarked
package dev.assay.session;

import org.jspecify.annotations.NullMarked;
