package dev.assay.project;

import dev.assay.report.Json;

/**
 * A column of a table, or a measure of a file. The column {@link #ROWS} is which rows there are.
 */
public record ColumnRef(String table, String column) {
  public static final String ROWS = "(rows)";

  boolean isSame(ColumnRef other) {
    return table.equals(other.table) && column.equalsIgnoreCase(other.column);
  }

  Json json() {
    return Json.object().put("table", table).put("column", column);
  }

  @Override
  public String toString() {
    return table + ":" + column;
  }
}
