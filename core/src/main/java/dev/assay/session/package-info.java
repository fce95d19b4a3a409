/** One user's engine, workspace and open sources. */
@NullMarked
package dev.assay.session;

import org.jspecify.annotations.NullMarked;
