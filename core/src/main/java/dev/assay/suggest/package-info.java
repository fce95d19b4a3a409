/** Steps, rules and join keys that the data suggests, each tried before it is offered. */
@NullMarked
package dev.assay.suggest;

import org.jspecify.annotations.NullMarked;
