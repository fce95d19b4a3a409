package dev.assay.connector.database;

import dev.assay.sql.tree.Table;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;

record Scan(Table table, Set<String> columns, List<Test> tests, OptionalLong limit) {
  record Test(String column, String operator, List<Object> constants) {}
}
