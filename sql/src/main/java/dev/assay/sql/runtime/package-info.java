/** Functions that no engine's SQL can match, written once in Java for every engine. */
@NullMarked
package dev.assay.sql.runtime;

import org.jspecify.annotations.NullMarked;
