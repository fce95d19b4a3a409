/** The places where tables are kept, each behind one interface. */
@NullMarked
package dev.assay.connector;

import org.jspecify.annotations.NullMarked;
