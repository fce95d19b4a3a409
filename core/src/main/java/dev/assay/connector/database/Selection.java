package dev.assay.connector.database;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What is asked of a database's table.
 *
 * @param from what follows FROM
 * @param conditions in the database's SQL; each row meets them all
 */
record Selection(
    String from, List<DatabaseColumn> columns, List<String> conditions, OptionalLong limit) {
  /**
   * The query, but for its limit, which databases spell in different ways. Its first item is a
   * constant, so that a row of no columns or of one NULL is still a line of the spool.
   */
  String sql() {
    return "SELECT 0"
        + columns.stream().map(column -> ", " + column.select()).collect(joining())
        + " FROM "
        + from
        + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
  }

  /** Whether its rows and columns include all those of another selection of the same table. */
  boolean covers(Selection other) {
    boolean sameRows =
        conditions.equals(other.conditions)
            && limit.orElse(Long.MAX_VALUE) >= other.limit.orElse(Long.MAX_VALUE);
    return (sameRows || (conditions.isEmpty() && limit.isEmpty()))
        && Set.copyOf(columns).containsAll(other.columns);
  }
}
