package dev.assay.sql.analysis;

import dev.assay.sql.function.Volatility;
import dev.assay.sql.tree.Schema;
import java.util.List;
import java.util.Set;

/**
 * A whole query.
 *
 * @param columns one for each column of the schema
 * @param rows what decides which rows there are, and their order; it is aggregated if the query, or
 *     one that it selects from, groups rows
 * @param reads all the columns that the result depends on
 * @param asText the inferred columns whose cells it needs as written
 */
public record QueryAnalysis(
    Schema schema, List<Lineage> columns, Lineage rows, Set<Read> reads, Set<Read> asText) {
  /** The lineage of the column of this name. */
  public Lineage of(String column) {
    return columns.get(schema.indexOf(schema.require(column, null).name()));
  }

  public Volatility volatility() {
    return columns.stream().map(Lineage::volatility).reduce(rows.volatility(), Volatility::and);
  }
}
