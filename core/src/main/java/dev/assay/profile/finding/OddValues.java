package dev.assay.profile.finding;

import dev.assay.profile.finding.text.ValueCounts;
import dev.assay.sql.tree.Expr;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one column that a rule picks out, less those that an earlier finding has claimed.
 *
 * @param known the ones among the column's known values, which are only examples unless it is
 *     complete
 * @param rows their number on all rows, if the profile has it already
 */
record OddValues(InspectedColumn column, Expr where, ValueCounts known, @Nullable Long rows) {
  /** Their share of the column's known cells. */
  double share() {
    return (double) known.total() / column.values().total();
  }
}
