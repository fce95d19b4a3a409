package dev.assay.sql.analysis;

import dev.assay.sql.tree.Table;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * One scan of a stored table: all that a source must fetch for it.
 *
 * @param columns empty where only the number of rows matters
 * @param tests what holds for every row that the result depends on
 * @param limit how many rows are enough, whichever they are
 */
public record TableScan(Table table, Set<String> columns, List<Test> tests, OptionalLong limit) {
  /** {@code operator} is a comparison such as {@code <=}, or IN, IS_NULL or IS_NOT_NULL. */
  public record Test(String column, String operator, List<Object> constants) {}
}
