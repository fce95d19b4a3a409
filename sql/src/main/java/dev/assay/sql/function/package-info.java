/** What functions take and give, and how types convert. It knows no engine. */
@NullMarked
package dev.assay.sql.function;

import org.jspecify.annotations.NullMarked;
