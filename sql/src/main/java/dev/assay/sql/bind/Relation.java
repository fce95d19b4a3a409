package dev.assay.sql.bind;

import dev.assay.sql.bound.Plan;
import dev.assay.sql.bound.Range;
import org.jspecify.annotations.Nullable;

/** A bound query. In a value table, the first column is the row itself. */
record Relation(Plan plan, boolean valueTable) {
  /** The names that one use of it offers. */
  Scope scope(Range range, @Nullable String alias) {
    return valueTable ? Scope.ofValue(range.column(0), alias) : Scope.of(Columns.of(range), alias);
  }
}
