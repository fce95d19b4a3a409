package dev.assay.profile.finding;

import dev.assay.sql.tree.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a profile has measured, from which findings are sought.
 *
 * @param table all the profiled rows, with the column types that a query of the source sees
 * @param written the same rows with no more conversion than loading did, which is cheaper to
 *     compare
 * @param sample rows from across the table, or all of them: a cell for each column, as written
 * @param duplicateRows the surplus exact copies
 * @param copies one of each set of exact copies, typed as the table is, with their number as {@link
 *     #COPIES}
 */
public record TableFacts(
    Table table,
    Table written,
    long rows,
    List<ColumnFacts> columns,
    List<List<@Nullable String>> sample,
    long duplicateRows,
    @Nullable Table copies,
    @Nullable KeyCounts key) {
  public static final String COPIES = "assay_copies";
}
